import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlayedTurn, ReviewedTurn, Seat } from "../../../data/api/types";
import { readPosition } from "../../../data/position";
import { useHistoryState } from "../../../data/storage/historyState";
import { Ranking } from "../../../shared/coach/Ranking";
import { because } from "../../../shared/coach/reasons";
import { describeTurn, moveOf, type Who } from "../../../shared/table/words";
import { Board, showBoard } from "../../../ui/board/Board";
import { Die } from "../../../ui/board/Die";
import { MoveButton, MovePrompt } from "../../../ui/board/MovePrompt";
import { Prompt } from "../../../ui/board/Prompt";
import { useExercise } from "../../../ui/board/useExercise";
import { moveName, type Names } from "../../../ui/board/words";
import { percent, signedPercent, t } from "../../../ui/language";
import { PanelButton } from "../../../ui/shell/buttons";
import { useAnnouncement } from "../../../ui/shell/useAnnouncement";

interface Study {
  number: number;
  mode: "trying" | "shown";
  /** The move that the player found, which may not be the first of the best. */
  answer?: string;
}

interface Props {
  number: number;
  /** Before the turn. */
  position: string;
  turn: PlayedTurn;
  reviewed: ReviewedTurn | undefined;
  who: Who;
  names: Names;
  viewer: Seat;
  seated: Seat[];
  /** The buttons that lead to other turns. */
  children: ComponentChildren;
}

function remarkOn(turn: PlayedTurn, { first_choice: first, helped, found }: ReviewedTurn, hidden: boolean): string {
  if (turn.stand_in) return t("review.standIn");
  if (first) return t("review.firstChoice", { move: first.move, loss: percent(first.loss) });
  if (helped) return t("review.helped");
  if (hidden) return t("review.mistake");
  return found ? t("review.found") : "";
}

/** One turn on the board. A mistake keeps its better move hidden until it has been tried again, or asked for. */
export function TurnStudy({ number, position, turn, reviewed, who, names, viewer, seated, children }: Props) {
  const [kept, keep] = useHistoryState<Study | undefined>("study", undefined);
  const mode = kept?.number === number ? kept.mode : undefined;
  const [pointed, point] = useState<string>();
  // The state is reset for each turn, even one that was seen before.
  useEffect(() => {
    point(undefined);
    if (!mode) keep(undefined);
  }, [number]);
  const exercise = useExercise(position, turn.roll ?? undefined);
  const { choice, board, outlook } = exercise;
  const hidden = reviewed?.mistake && mode !== "shown";
  const trying = mode === "trying";
  // The review without figures may have left a move on this board.
  const landed = trying ? exercise.landed : undefined;
  const played = reviewed?.first_choice?.move ?? moveOf(turn);
  const answer = kept?.answer ?? reviewed?.best ?? "";
  const better = mode === "shown" ? exercise.find(answer) : undefined;
  const chanceOf = (text: string) => reviewed?.moves.find(({ move }) => move === text)?.chance ?? 0;
  const found = landed && reviewed?.answers[landed.move] ? landed.move : undefined;

  function words() {
    const title = `${number}. ${describeTurn(turn, who)}`;
    if (!reviewed) return { title, detail: t("chance.thinking") };

    if (landed) {
      const values = { chance: percent(chanceOf(landed.move)), played: percent(chanceOf(played)) };
      return {
        title: t(found ? "puzzles.right" : "puzzles.wrong"),
        detail: t(reviewed.first_choice ? "review.retried.first" : "review.retried", values),
      };
    }
    if (trying) return { title: t("review.retry"), detail: t("review.retry.detail", { move: played }) };
    if (turn.roll === null) return { title, detail: "" };
    const certainty = t(reviewed.exact ? "chance.exact" : "chance.estimated");
    if (better)
      return {
        title: t("puzzles.answer", { move: moveName(better) }),
        detail: `${because(reviewed.answers[answer] ?? reviewed.reasons, names)} ${certainty}`,
      };
    const swings = t("review.swings", { luck: signedPercent(reviewed.luck), loss: signedPercent(-reviewed.loss) });
    const remark = remarkOn(turn, reviewed, Boolean(hidden));
    return { title, detail: [swings, certainty, remark].join(" ").trim() };
  }

  const { title, detail } = words();
  useAnnouncement(reviewed && `${title}${title.endsWith("!") ? "" : "."} ${detail}`);

  const switchTo = (next: "trying" | "shown") => () => {
    exercise.reset();
    point(undefined);
    keep({ number, mode: next, answer: found });
    showBoard("nearest");
  };
  const [show, retry] = [switchTo("shown"), switchTo("trying")];

  const path =
    exercise.find(pointed) ??
    better ??
    exercise.find(reviewed?.first_choice?.move) ??
    (turn.route.length ? turn : undefined);
  const figure = turn.roll && <Die face={turn.roll} struck={!turn.route.length} />;
  return (
    <>
      {trying ? (
        <Board {...board} viewer={viewer} seated={seated} names={names} />
      ) : (
        <Board
          position={readPosition(position)}
          chosen={path && (path.origin ?? "reserve")}
          viewer={viewer}
          seated={seated}
          names={names}
          path={path}
        />
      )}
      <div class="aside column">
        {children}
        <div class="column at-hand">
          {trying && choice ? (
            <MovePrompt
              position={board.position}
              choice={choice}
              safe={outlook?.safe_faces}
              opening={{ title, detail }}
            />
          ) : (
            <Prompt
              tone={found ? "active" : hidden ? "warning" : undefined}
              figure={figure}
              title={title}
              detail={detail}
            />
          )}
          {hidden && (
            <div class="buttons pinned">
              {!found && <PanelButton onClick={show}>{t("puzzles.reveal")}</PanelButton>}
              {trying && choice ? (
                <MoveButton choice={choice} />
              ) : (
                <PanelButton main onClick={found ? show : retry}>
                  {t(found ? "review.why" : "lesson.again")}
                </PanelButton>
              )}
            </div>
          )}
        </div>
        {reviewed && !hidden && reviewed.moves.length > 1 && (
          <div class="card">
            <Ranking
              moves={reviewed.moves}
              played={{ move: played, mistake: reviewed.mistake }}
              onPick={(move) => {
                point(move);
                showBoard("nearest");
              }}
              onPoint={point}
            />
          </div>
        )}
      </div>
    </>
  );
}
