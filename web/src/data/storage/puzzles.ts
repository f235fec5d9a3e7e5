import { ask } from "../api/host";
import type { Idea, Puzzle } from "../api/types";
import { personal, player } from "./values/players";
import { type Grade, notePuzzle, progress } from "./values/progress";

const MOST_SEEN = 1000;
const MOST_RESULTS = 10;
/** In place of a seed, until the next puzzle is drawn. */
export const NONE = -1;

export const BEGINNER = { grade: "easy" as Grade, results: [] as boolean[], seed: NONE, attempted: false };

/** The player's grade, their first tries since they came to it, and the puzzle for an address that names none. */
export const upNext = personal("puzzle", BEGINNER);

export const seen = personal<number[]>("seen", []);

export function noteSeen<T extends Puzzle>(puzzle: T): T {
  seen.update((marks) => [...marks.filter((it) => it !== puzzle.mark), puzzle.mark].slice(-MOST_SEEN));
  return puzzle;
}

/** Only the first try counts, and towards the player's grade only if the puzzle is of that grade. */
export function noteTry(grade: Grade, seed: number, solved: boolean): void {
  if (progress.value.triedPuzzles?.includes(`${grade} ${seed}`)) return;
  notePuzzle(grade, seed, solved);
  upNext.update((old) =>
    old.grade === grade ? { ...old, results: [...old.results, solved].slice(-MOST_RESULTS) } : old,
  );
}

const at = (old: typeof upNext.value, grade: Grade, seed: number) => ({
  grade,
  results: grade === old.grade ? old.results : [],
  seed,
  attempted: false,
});

export const skipPuzzle = (grade?: Grade) => upNext.update((old) => at(old, grade ?? old.grade, NONE));

/** A puzzle that the player hasn't met, at the grade that Python finds right for them. */
export async function drawFresh(idea?: Idea) {
  const theirs = upNext.of(player.value.id);
  const { grade, results } = theirs.value;
  const seed = Math.floor(Math.random() * 2 ** 31);
  const found = await ask("fresh", { grade, results, idea, seen: seen.value.slice(-MOST_SEEN), seed });
  theirs.update((old) => {
    const choseMeanwhile = old.grade !== grade;
    if (choseMeanwhile || (idea && found.grade === grade)) return old;
    return at(old, found.grade, idea ? NONE : found.seed);
  });
  return found;
}

export const drawNext = () => drawFresh();
