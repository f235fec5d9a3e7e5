import { personal } from "./players";

export const GRADES = ["easy", "medium", "hard"] as const;
export type Grade = (typeof GRADES)[number];

const MOST_REMEMBERED = 200;

export interface Tally {
  tried: number;
  won: number;
}

export interface Progress {
  /** From before games were archived, like `counted` and `reviews`: games alone against bots, by the strongest level at the table. */
  results: Record<string, Tally>;
  /** The latest tables that `results` has counted. */
  counted: string[];
  /** The tables that were taken out of `results`, so that an older saved file can't bring them back. */
  uncounted?: Record<string, { level: string; won: boolean }>;
  /** For each reviewed game, the chance given away in the mean decision. */
  reviews: { id: string; givenAway: number }[];
  puzzles: Partial<Record<Grade, Tally>>;
  /** The latest puzzles that `puzzles` has counted. */
  triedPuzzles?: string[];
  /** The latest dates whose puzzle was solved. */
  days?: string[];
  /** The latest dates whose answer was shown, so that their puzzle can't be solved. */
  revealed?: string[];
}

export const NO_PROGRESS: Progress = { results: {}, counted: [], reviews: [], puzzles: {} };

export const progress = personal("progress", NO_PROGRESS);

const added = ({ tried, won }: Tally = { tried: 0, won: 0 }, success: boolean) => ({
  tried: tried + 1,
  won: won + Number(success),
});

/** Takes a game out of the earlier results once the archive counts it. */
export function uncount(player: string, id: string, level: string, won: boolean): void {
  if (!progress.of(player).value.counted.includes(id)) return;
  progress.of(player).update((old) => {
    const tally = old.results[level];
    if (!tally?.tried || !old.counted.includes(id)) return old;
    const rest = { tried: tally.tried - 1, won: Math.max(tally.won - Number(won), 0) };
    return {
      ...old,
      results: { ...old.results, [level]: rest },
      counted: old.counted.filter((it) => it !== id),
      uncounted: { ...old.uncounted, [id]: { level, won } },
    };
  });
}

/** Only the first attempt at a puzzle counts. */
export function notePuzzle(grade: Grade, seed: number, solved: boolean): void {
  const id = `${grade} ${seed}`;
  if (progress.value.triedPuzzles?.includes(id)) return;
  progress.update((old) => ({
    ...old,
    puzzles: { ...old.puzzles, [grade]: added(old.puzzles[grade], solved) },
    triedPuzzles: [...(old.triedPuzzles ?? []), id].slice(-MOST_REMEMBERED),
  }));
}
