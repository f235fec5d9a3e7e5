/** How two copies of a player's value become one. Each is pure, and merging the same copy again changes nothing. */

import type { Cards, Tries } from "./cards";
import type { KeptEvent } from "./events";
import type { Progress, Tally } from "./progress";
import type { Earned } from "./stars";

type ByKey<T> = Partial<Record<string, T>>;

function byKey<T>(own: ByKey<T> = {}, saved: ByKey<T> = {}, merge: (own: T, saved: T) => T): Record<string, T> {
  const both = Object.entries({ ...own, ...saved }) as [string, T][];
  return Object.fromEntries(both.map(([key, it]) => [key, merge(own[key] ?? it, it)]));
}

/** Picks the one whose marks are greater. The first mark that differs decides. */
const greater =
  <T>(marks: (it: T) => (number | string)[]) =>
  (own: T, saved: T): T => {
    const [ours, theirs] = [marks(own), marks(saved)];
    const at = ours.findIndex((mark, index) => mark !== theirs[index]);
    return (theirs[at] ?? 0) > (ours[at] ?? 0) ? saved : own;
  };

/** The device's own come last, where these lists have their latest. */
export function mergeSets<T>(own: T[] = [], saved: T[] = []): T[] {
  const here = new Set(own);
  return [...new Set(saved).values()].filter((it) => !here.has(it)).concat([...here]);
}

export const mergeStars = (own: ByKey<Earned>, saved: ByKey<Earned>) =>
  byKey(own, saved, (a, b): Earned => [a[0] || b[0], a[1] || b[1], a[2] || b[2]]);

/** The memory with more tries stands. The date comes second, since a device's clock may be wrong. */
export const mergeCards = (own: Cards, saved: Cards): Cards =>
  byKey(
    own,
    saved,
    greater((it) => [it.tries, it.last, it.due, it.stability, it.difficulty]),
  );

/** Of two tries that follow the same number of tries, a miss stands. */
export const mergeTries = (own: Tries, saved: Tries): Tries =>
  byKey(
    own,
    saved,
    greater((it) => [it.after, Number(!it.solved), it.day]),
  );

const lost = ({ tried, won }: Tally) => tried - won;
const tally = (won: number, lost: number): Tally => ({ tried: won + lost, won });

/** Two copies may count the same tries, so they are never added: the most wins stand, and the most losses. */
const mergeTallies = (own: ByKey<Tally>, saved: ByKey<Tally>) =>
  byKey(own, saved, (a, b) => tally(Math.max(a.won, b.won), Math.max(lost(a), lost(b))));

/** Puts uncounted games back into the results, or takes them out. */
function recounted({ results, uncounted = {} }: Pick<Progress, "results" | "uncounted">, sign: 1 | -1) {
  const changed = { ...results };
  for (const { level, won } of Object.values(uncounted)) {
    const old = changed[level] ?? tally(0, 0);
    changed[level] = tally(Math.max(old.won + sign * Number(won), 0), Math.max(lost(old) + sign * Number(!won), 0));
  }
  return changed;
}

const reviewsById = ({ reviews }: Progress) => Object.fromEntries(reviews.map((it) => [it.id, it.givenAway]));

/** A game that either copy has uncounted stays out of the results. */
export function mergeProgress(own: Progress, saved: Progress): Progress {
  const uncounted = byKey(
    own.uncounted,
    saved.uncounted,
    greater((it) => [it.level, Number(it.won)]),
  );
  const reviews = byKey(reviewsById(own), reviewsById(saved), Math.max);
  return {
    results: recounted({ results: mergeTallies(recounted(own, 1), recounted(saved, 1)), uncounted }, -1),
    counted: mergeSets(own.counted, saved.counted).filter((id) => !uncounted[id]),
    uncounted,
    reviews: Object.entries(reviews).map(([id, givenAway]) => ({ id, givenAway })),
    puzzles: mergeTallies(own.puzzles, saved.puzzles),
    triedPuzzles: mergeSets(own.triedPuzzles, saved.triedPuzzles),
    days: mergeSets(own.days, saved.days).sort(),
    revealed: (own.revealed || saved.revealed) && mergeSets(own.revealed, saved.revealed).sort(),
  };
}

/** A player has one place at an event. Of two, one that is open stands, then the host's, and then the device's own. */
function mergePlaces(own: KeptEvent, saved: KeptEvent): KeptEvent {
  if (own.token !== saved.token) return greater<KeptEvent>((it) => [Number(!it.gone), Number(!it.player)])(own, saved);
  const finishedAt = Math.min(own.finishedAt ?? Infinity, saved.finishedAt ?? Infinity);
  return finishedAt < Infinity ? { ...own, finishedAt } : own;
}

export function mergeEvents(own: KeptEvent[], saved: KeptEvent[]): KeptEvent[] {
  const places = new Map<string, KeptEvent>();
  for (const it of [...own, ...saved]) places.set(it.id, mergePlaces(places.get(it.id) ?? it, it));
  return [...places.values()];
}
