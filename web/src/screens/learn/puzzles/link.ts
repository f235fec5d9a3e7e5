import type { Grade } from "../../../data/storage/values/progress";

/** A grade and a seed give the same puzzle on every device. */
export const puzzlePath = (grade: Grade, seed: number) => `/puzzles/${grade}/${seed}`;
