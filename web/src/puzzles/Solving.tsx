import { navigate } from "wouter-preact/use-hash-location";
import { analysisPath } from "../analysis/link";
import type { Refusal } from "../api/client";
import type { Puzzle } from "../api/types";
import { Board } from "../board/Board";
import { Die } from "../board/Die";
import { MoveButton, MovePrompt } from "../board/MovePrompt";
import { Prompt } from "../board/Prompt";
import { EMPTY, readPosition } from "../board/position";
import { useExercise } from "../board/useExercise";
import { moveName, type Names, seatLabel } from "../board/words";
import { Ranking } from "../coach/Ranking";
import { because } from "../coach/reasons";
import { explain, inFull, percent, t } from "../language";
import { PanelButton } from "../shell/buttons";
import { cue } from "../shell/sound";
import { useTelling } from "../shell/useTelling";
import { isSimple } from "../stored/settings";
import { useKept } from "../stored/visit";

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
  useTelling(inFull(() => Object.values(outcome() ?? task).join(" ")));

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
