import { Redirect } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { ask } from "../../../data/api/host";
import { useAnswer } from "../../../data/api/useAnswer";
import { drawNext, NONE, noteSeen, noteTry, skipPuzzle, upNext } from "../../../data/storage/puzzles";
import { player } from "../../../data/storage/values/players";
import { GRADES, type Grade } from "../../../data/storage/values/progress";
import { t } from "../../../ui/language";
import { OneOf } from "../../../ui/shell/fields";
import { Notice } from "../../../ui/shell/Notice";
import { Screen } from "../../../ui/shell/Screen";
import { puzzlePath } from "./link";
import { SharePuzzle } from "./SharePuzzle";
import { PuzzleLoading, Solving } from "./Solving";

function moveOn(grade?: Grade) {
  skipPuzzle(grade);
  navigate("/puzzles");
}

function Next() {
  const { grade, seed } = upNext.value;
  const { refusal } = useAnswer(seed === NONE ? `${player.value.id} ${grade}` : undefined, drawNext);
  if (seed !== NONE) return <Redirect to={puzzlePath(grade, seed)} replace />;
  return (
    <Screen layout="stage" title={t("puzzles.title")}>
      <Grades grade={grade} />
      <PuzzleLoading refusal={refusal} />
    </Screen>
  );
}

const Grades = ({ grade, path }: { grade: Grade; path?: string }) => (
  <>
    <h1 class="unseen">{t("puzzles.title")}</h1>
    <div class="above bare spread" style={{ flexWrap: "wrap" }}>
      <OneOf
        label={t("puzzles.grade")}
        options={GRADES}
        value={grade}
        name={(it) => t(`grade.${it}`)}
        onChange={(it) => moveOn(it)}
      />
      <SharePuzzle path={path} />
    </div>
  </>
);

export function Puzzles({ grade, seed }: { grade?: string; seed?: string }) {
  if (!grade) return <Next />;
  const known = GRADES.find((it) => it === grade);
  return known && /^\d{1,11}$/.test(seed ?? "") ? (
    <Posed grade={known} seed={Number(seed)} />
  ) : (
    <Notice title={t("nav.noPage")} />
  );
}

interface Which {
  grade: Grade;
  seed: number;
}

function Posed({ grade, seed }: Which) {
  const path = puzzlePath(grade, seed);
  const { value: puzzle, refusal } = useAnswer(path, () => ask("puzzle", { grade, seed }).then(noteSeen));
  function note(solved: boolean) {
    const isUpNext = upNext.value.grade === grade && upNext.value.seed === seed;
    if (!(isUpNext && upNext.value.attempted)) noteTry(grade, seed, solved);
    if (isUpNext && solved) skipPuzzle();
  }
  return (
    <Screen layout="stage" title={t("puzzles.title")}>
      <Grades grade={grade} path={path} />
      {puzzle ? (
        <Solving key={path} puzzle={puzzle} onTry={note} onward={{ label: t("puzzles.next"), run: () => moveOn() }} />
      ) : (
        <PuzzleLoading refusal={refusal} />
      )}
    </Screen>
  );
}
