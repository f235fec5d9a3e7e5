import { navigate } from "wouter-preact/use-hash-location";
import type { Refusal } from "../../../data/api/client";
import { ask } from "../../../data/api/host";
import type { Puzzle, Reason } from "../../../data/api/types";
import { useAnswer } from "../../../data/api/useAnswer";
import { EMPTY, readPosition } from "../../../data/position";
import { useHistoryState } from "../../../data/storage/historyState";
import { isSimple } from "../../../data/storage/values/settings";
import { analysisPath } from "../../../shared/coach/analysisPath";
import { Ranking } from "../../../shared/coach/Ranking";
import { because, rivalName } from "../../../shared/coach/reasons";
import { useShownMove } from "../../../shared/coach/useShownMove";
import { Board } from "../../../ui/board/Board";
import { Die } from "../../../ui/board/Die";
import { MoveButton, MovePrompt } from "../../../ui/board/MovePrompt";
import { Prompt } from "../../../ui/board/Prompt";
import { useExercise } from "../../../ui/board/useExercise";
import { moveName, type Names, seatLabel } from "../../../ui/board/words";
import { explain, percent, t, withSquareNames } from "../../../ui/language";
import { PanelButton } from "../../../ui/shell/buttons";
import { cue } from "../../../ui/shell/sound";
import { useAnnouncement } from "../../../ui/shell/useAnnouncement";

export const PuzzleLoading = ({ refusal }: { refusal?: Refusal }) => (
  <>
    <Board position={readPosition(EMPTY)} />
    <div class="panel">
      <Prompt figure={<Die rolling />} title={t("puzzles.finding")} detail={refusal && explain(refusal)} />
    </div>
  </>
);

interface Props {
  puzzle: Omit<Puzzle, "mark">;
  /** For each answer, where they differ. */
  reasonsFor?: Record<string, Reason[]>;
  /** In place of the usual task. */
  title?: string;
  names?: Names;
  /** What came of an earlier visit. */
  earlier?: "solved" | "revealed";
  onReveal?(): void;
  onTry?(solved: boolean, revealed: boolean): void;
  /** Where a solved or a skipped puzzle leads. */
  onward: { label: string; run(): void };
}

export function Solving({
  puzzle: { position, roll, answers, moves, reasons },
  reasonsFor,
  title: taskTitle = t("puzzles.task"),
  names = isSimple() ? (seat) => t(`colour.${seat}`) : seatLabel,
  earlier,
  onReveal,
  onTry,
  onward,
}: Props) {
  const [asked, setRevealed] = useHistoryState("revealed", "");
  const revealed = asked === position || earlier === "revealed";
  const exercise = useExercise(position, roll, ({ move }) => {
    const solved = answers.includes(move);
    if (solved && !revealed) cue("win");
    onTry?.(solved, revealed);
  });
  const { choice, landed, outlook, board } = exercise;
  const start = readPosition(position);
  const right = landed && answers.includes(landed.move);
  const chance = percent(moves.find(({ move }) => move === landed?.move)?.chance ?? 0);

  const wrong = landed && !right ? landed.move : undefined;
  const { value: answered } = useAnswer(wrong, (move) => ask("reply", { position, roll, move }), { quiet: true });
  const refutation = wrong ? answered?.refutation : undefined;
  const { board: refuted } = useShownMove(
    refutation ? { before: refutation.position, after: refutation.result, move: refutation.reply } : undefined,
  );
  const why = () =>
    right
      ? because(reasonsFor?.[landed.move] ?? reasons, names)
      : refutation && t("puzzles.reply", { name: rivalName(refutation.seat, names), roll: refutation.roll });

  const task = {
    title: earlier === "solved" ? t("puzzles.solved") : taskTitle,
    detail: reasonsFor ? "" : t("puzzles.task.detail", { name: names(start.turn), roll }),
  };
  const outcome = () =>
    landed && {
      title: right
        ? revealed
          ? t("puzzles.answer", { move: moveName(landed) })
          : t("puzzles.right")
        : t("puzzles.wrong"),
      detail: `${isSimple() ? "" : t("puzzles.chance", { chance })} ${why() ?? ""}`,
    };
  const { title, detail } = outcome() ?? task;
  useAnnouncement(withSquareNames(() => Object.values(outcome() ?? task).join(" ")));

  function reveal() {
    setRevealed(position);
    onReveal?.();
    exercise.play({ move: answers[0] as string });
  }

  return (
    <>
      <Board {...(refuted ?? board)} viewer={start.turn} />
      <div class="panel">
        {choice ? (
          <MovePrompt position={start} choice={choice} safe={outlook?.safe_faces} opening={task} />
        ) : (
          <Prompt
            figure={<Die face={refutation?.roll ?? roll} />}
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
