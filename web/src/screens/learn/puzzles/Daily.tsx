import { Redirect } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { ask } from "../../../data/api/host";
import { useAnswer } from "../../../data/api/useAnswer";
import { noteSeen, noteTry } from "../../../data/storage/puzzles";
import { inWords, isRevealed, isSolved, noteRevealed, noteSolved, today, useToday } from "../../../shared/coach/days";
import { t } from "../../../ui/language";
import { Notice } from "../../../ui/shell/Notice";
import { Screen } from "../../../ui/shell/Screen";
import { SharePuzzle } from "./SharePuzzle";
import { PuzzleLoading, Solving } from "./Solving";

/** The address always has the date, so that a link opens the same puzzle on a later day. */
export const Daily = ({ date }: { date?: string }) =>
  date ? <OfDay key={date} date={date} /> : <Redirect to={`/today/${today()}`} replace />;

function OfDay({ date }: { date: string }) {
  const day = useToday();
  const { value: puzzle, refusal } = useAnswer(date, () => ask("daily", { date }).then(noteSeen));
  if (refusal?.code === "invalid") return <Notice title={t("daily.badDate", { example: today() })} />;
  const title = t(date === day ? "daily.title" : "daily.other");
  return (
    <Screen layout="stage" title={title}>
      <div class="above spread">
        <hgroup>
          <h1 class="modest">{title}</h1>
          <p class="soft">{puzzle ? inWords(date) : "…"}</p>
        </hgroup>
        <SharePuzzle path={`/today/${date}`} />
      </div>
      {puzzle ? (
        <Solving
          puzzle={puzzle}
          earlier={isSolved(date) ? "solved" : isRevealed(date) ? "revealed" : undefined}
          onReveal={() => noteRevealed(date)}
          onTry={(solved, revealed) => {
            noteTry(puzzle.grade, puzzle.seed, solved);
            if (solved && !revealed) noteSolved(date);
          }}
          onward={{ label: t("daily.more"), run: () => navigate("/puzzles") }}
        />
      ) : (
        <PuzzleLoading refusal={refusal} />
      )}
    </Screen>
  );
}
