import { isCorrectable, starsEarned } from "./match";
import { matchesOf } from "./matches";
import { player } from "./values/players";
import { type Earned, RIVALS, type Rival, stars } from "./values/stars";

/** A player's stars from a rival. Those of a win that could still be corrected aren't stored yet. */
export function starsFrom(rival: Rival, owner = player.value.id): Earned {
  const open = matchesOf(owner).filter(isCorrectable).map(starsEarned);
  const earned = (star: number) => open.some((it) => it?.rival === rival && it.earned[star]);
  const [won, good, great] = stars.of(owner).value[rival];
  return [won || earned(0), good || earned(1), great || earned(2)];
}

export const starCount = (owner: string) => RIVALS.flatMap((rival) => starsFrom(rival, owner)).filter(Boolean).length;

/** The rival after the strongest one beaten. After the last, the first who still has a star to give. */
export function nextRival(): Rival {
  const beaten = RIVALS.map((rival) => starsFrom(rival)[0]).lastIndexOf(true);
  return RIVALS[beaten + 1] ?? RIVALS.find((rival) => starsFrom(rival).includes(false)) ?? "mora";
}
