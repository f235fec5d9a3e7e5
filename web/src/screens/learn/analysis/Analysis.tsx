import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { about } from "../../../data/api/about";
import { ask } from "../../../data/api/host";
import { KnownOutlooks } from "../../../data/api/outlook";
import type { Outlook } from "../../../data/api/types";
import { useAnswer } from "../../../data/api/useAnswer";
import { EMPTY, readPosition } from "../../../data/position";
import { amendAddress, goBack } from "../../../data/storage/historyState";
import { useFullView } from "../../../data/storage/values/settings";
import { analysisPath, EDIT, positionIn } from "../../../shared/coach/analysisPath";
import { ChanceList } from "../../../shared/coach/ChanceList";
import { Ranking } from "../../../shared/coach/Ranking";
import { PageLink } from "../../../shared/invite/PageLink";
import { openTable } from "../../../shared/setup/plan";
import { Board, showBoard } from "../../../ui/board/Board";
import { Die } from "../../../ui/board/Die";
import { MovePrompt } from "../../../ui/board/MovePrompt";
import { OutPrompt } from "../../../ui/board/OutPrompt";
import { useExercise } from "../../../ui/board/useExercise";
import { useReach } from "../../../ui/board/useReach";
import { seatLabel } from "../../../ui/board/words";
import { explain, percent, t } from "../../../ui/language";
import { ErrorMessage, OneOf } from "../../../ui/shell/fields";
import { Screen } from "../../../ui/shell/Screen";
import { useAnnouncement } from "../../../ui/shell/useAnnouncement";
import { useTask } from "../../../ui/shell/useTask";
import { Editor } from "./Editor";
import "./analysis.css";

/** The position and the roll live in the address, so Back steps back and the address is the link to share. */
export function Analysis({ segment, face }: { segment?: string; face?: string }) {
  useFullView();
  const text = segment ? positionIn(segment) : EMPTY;
  const { value, refusal, failure } = useAnswer(text, (position) => ask("outlook", { position }));
  // The last position stays on show while the next is fetched, but not once that has failed, nor after the editor.
  const [last, setLast] = useState<Outlook>();
  const outlook = failure || refusal || face === EDIT ? undefined : (value ?? last);
  if (outlook !== last) setLast(outlook);

  function show(position: string) {
    scrollTo(0, 0);
    navigate(analysisPath(position));
  }

  const wrong = refusal?.code === "invalid";
  return (
    <Screen layout="study" title={t("analysis.title")}>
      <h1 class="unseen">{t("analysis.title")}</h1>
      {face === EDIT || wrong ? (
        <Editor key={text} initial={text} onDone={show} onCancel={() => goBack(analysisPath(wrong ? EMPTY : text))} />
      ) : outlook ? (
        <KnownOutlooks.Provider value={[outlook]}>
          <Exploring
            outlook={outlook}
            face={Number(face)}
            onFace={(it) => amendAddress(analysisPath(text, it))}
            onEdit={() => navigate(`${analysisPath(text)}/${EDIT}`)}
          />
        </KnownOutlooks.Provider>
      ) : (
        <ErrorMessage>{refusal && explain(refusal)}</ErrorMessage>
      )}
    </Screen>
  );
}

interface ExploringProps {
  outlook: Outlook;
  face: number;
  onFace(face: number): void;
  onEdit(): void;
}

function Exploring({ outlook, face, onFace, onEdit }: ExploringProps) {
  const { position, rolls } = outlook;
  const { seats, turn } = readPosition(position);
  const roll = rolls.includes(face) ? face : rolls[0];
  const { value: analysis, refusal } = useAnswer(roll ? position : undefined, (position) =>
    ask("analysis", { position }),
  );
  const exercise = useExercise(position, roll, (move) => navigate(analysisPath(move.position)), true);
  const legal = outlook.moves.filter((it) => it.roll === roll);
  const reach = useReach(roll && !legal.length ? outlook : undefined);
  const [pointed, point] = useState<string>();
  const task = useTask();
  const after = (it: number | undefined) => analysis?.rolls.find((each) => each.roll === it);
  const moves = after(roll)?.moves;
  const heading = t(roll ? "turn.of" : "result.winner", { name: seatLabel(turn), you: false });
  useAnnouncement(analysis && `${heading}. ${t("puzzles.chance", { chance: percent(analysis.chances[turn] ?? 0) })}`);

  function pick(move: string) {
    if (!exercise.find(move)) return;
    showBoard();
    exercise.play({ move });
  }

  const playOn = () =>
    openTable({
      start: position,
      seats: seats.map((seat) =>
        seat === turn ? { kind: "here" } : { kind: "bot", level: about.value?.levels.at(-1) },
      ),
    });

  return (
    <>
      <section class="above card spread outlook">
        <div class="column">
          <h2>
            {heading}{" "}
            <small>
              {roll && t(analysis ? (analysis.exact ? "chance.exact" : "chance.estimated") : "chance.thinking")}
            </small>
          </h2>
          <ChanceList seats={seats} names={seatLabel} chances={roll ? analysis?.chances : { [turn]: 1 }} />
          <ErrorMessage>{refusal && explain(refusal)}</ErrorMessage>
        </div>
        <button type="button" onClick={onEdit}>
          {t("analysis.edit")}
        </button>
      </section>
      <Board path={exercise.find(pointed)} {...exercise.board} {...reach} />
      <div class="aside column">
        {roll && (
          <div class="rolls">
            <OneOf
              label={t("analysis.roll")}
              options={rolls}
              value={roll}
              name={(it) => (
                <>
                  <Die face={it} struck={!outlook.safe_faces[turn]?.includes(it)} />
                  <i class="unseen">{it}:</i> {analysis ? percent(after(it)?.chances[turn] ?? 0) : "…"}
                </>
              )}
              onChange={onFace}
            />
          </div>
        )}
        {legal.length > 0 && (
          <div class={moves ? "card" : "card awaited"}>
            <Ranking moves={moves ?? legal.map((it) => ({ ...it, chance: 0 }))} onPoint={point} onPick={pick} />
          </div>
        )}
        {exercise.choice && (
          <MovePrompt position={exercise.board.position} choice={exercise.choice} safe={outlook.safe_faces} />
        )}
        {roll && !legal.length && (
          <>
            <OutPrompt
              title={t("out.title", { name: seatLabel(turn), you: false, roll })}
              roll={roll}
              outlook={outlook}
            />
            <Link class="button" href={analysisPath(outlook.after_out ?? position)}>
              {t("out.continue")}
            </Link>
          </>
        )}
      </div>
      <div class="more column">
        {roll && (
          <button type="button" onClick={() => task.run(playOn)}>
            {t("analysis.play")}
          </button>
        )}
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <PageLink label={t("analysis.link")} path={analysisPath(position, roll)} />
        <Link class="button" href="/open">
          {t("open.title")}
        </Link>
      </div>
    </>
  );
}
