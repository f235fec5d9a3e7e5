import { personal } from "./players";

/** Weakest first. */
export const RIVALS = ["pip", "gilda", "otto", "bruno", "inka", "mora"] as const;
export type Rival = (typeof RIVALS)[number];

/** One star for winning a match, and two for good play. */
export type Earned = readonly [boolean, boolean, boolean];

const NONE: Earned = [false, false, false];
const NO_STARS = Object.fromEntries(RIVALS.map((rival) => [rival, NONE])) as Record<Rival, Earned>;

export const stars = personal("stars", NO_STARS);

/** Adds to a player's stars from a rival. */
export function award(player: string, rival: Rival, earned: Earned): void {
  const theirs = stars.of(player);
  if (earned.some((has, star) => has && !theirs.value[rival][star]))
    theirs.update((old) => ({ ...old, [rival]: old[rival].map((had, star) => had || earned[star]) }));
}
