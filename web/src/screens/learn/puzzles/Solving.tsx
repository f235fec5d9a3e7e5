import { navigate } from "wouter-preact/use-hash-location";
import type { Refusal } from "../../../data/api/client";
import type { Puzzle } from "../../../data/api/types";
import { EMPTY, readPosition } from "../../../data/position";
import { useKept } from "../../../data/storage/historyState";
import { isSimple } from "../../../data/storage/values/settings";
import { analysisPath } from "../../../shared/coach/analysisPath";
import { Ranking } from "../../../shared/coach/Ranking";
import { because } from "../../../shared/coach/reasons";
import { Board } from "../../../ui/board/Board";
import { Die } from "../../../ui/board/Die";
import { MoveButton, MovePrompt } from "../../../ui/board/MovePrompt";
import { Prompt } from "../../../ui/board/Prompt";
import { useExercise } from "../../../ui/board/useExercise";
import { moveName, type Names, seatLabel } from "../../../ui/board/words";
import { explain, inFull, percent, t } from "../../../ui/language";
import { PanelButton } from "../../../ui/shell/buttons";
import { cue } from "../../../ui/shell/sound";
import { useAnnouncement } from "../../../ui/shell/useAnnouncement";

export const Finding = ({ refusal }: { refusal?: Refusal }) => (
  <>
    <Board position={readPosition(EMPTY)} />
    <div class="panel">
      <Prompt figure={<Die rolling />} title={t("puzzles.finding")} detail={refusal && explain(refusal)} />
    </div>
  </>
);

interface Props {
  puzzle: Puzzle;
  /** What came of an earlier visit. */
  earlier?: "solved" | "revealed";
  onReveal?(): void;
  onTry(solved: boolean, revealed: boolean): void;
  /** Where a solved or a skipped puzzle leads. */
  onward: { label: string; run(): void };
}

export function Solving({
  puzzle: { position, roll, answers, moves, reasons },
  earlier,
  onReveal,
  onTry,
  onward,
}: Props) {
  const [asked, setRevealed] = useKept("revealed", false);
  const revealed = asked || earlier === "revealed";
  const exercise = useExercise(position, roll, ({ move }) => {
    const solved = answers.includes(move);
    if (solved && !revealed) cue("win");
    onTry(solved, revealed);
  });
  const { choice, landed, outlook, board } = exercise;
  const start = readPosition(position);
  const right = landed && answers.includes(landed.move);
  const chance = percent(moves.find(({ move }) => move === landed?.move)?.chance ?? 0);

  const names: Names = isSimple() ? (seat) => t(`colour.${seat}`) : seatLabel;
  const task = {
    title: t(earlier === "solved" ? "puzzles.solved" : "puzzles.task"),
    detail: t("puzzles.task.detail", { name: names(start.turn), roll }),
  };
  const outcome = () =>
    landed && {
      title: right
        ? revealed
          ? t("puzzles.answer", { move: moveName(landed) })
          : t("puzzles.right")
        : t("puzzles.wrong"),
      detail: `${isSimple() ? "" : t("puzzles.chance", { chance })} ${right ? because(reasons, names) : ""}`,
    };
  const { title, detail } = outcome() ?? task;
  useAnnouncement(inFull(() => Object.values(outcome() ?? task).join(" ")));

  function reveal() {
    setRevealed(true);
    onReveal?.();
    exercise.play({ move: answers[0] as string });
  }

  return (
    <>
      <Board {...board} viewer={start.turn} />
      <div class="panel">
        {choice ? (
          <MovePrompt position={start} choice={choice} safe={outlook?.safe_faces} opening={task} />
        ) : (
          <Prompt
            figure={<Die face={roll} />}
            tone={landed && (right ? "active" : "warning")}
            title={title}
            detail={detail}
          />
        )}
        <div class="buttons">
          {!landed && (
            <PanelButton onClick={onward.run}>{earlier === "solved" ? onward.label : t("puzzles.skip")}</PanelButton>
          )}
          {landed && (
            <PanelButton onClick={right ? () => navigate(analysisPath(position, roll)) : reveal}>
              {t(right ? "analysis.open" : "puzzles.reveal")}
            </PanelButton>
          )}
          {choice ? (
            <MoveButton choice={choice} />
          ) : (
            <PanelButton main onClick={landed && (right ? onward.run : exercise.reset)}>
              {landed ? (right ? onward.label : t("lesson.again")) : "…"}
            </PanelButton>
          )}
        </div>
      </div>
      <div class="below">
        {right && !isSimple() && (
          <div class="card">
            <Ranking moves={moves} />
          </div>
        )}
      </div>
    </>
  );
}
