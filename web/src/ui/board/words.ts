import type { LegalMove, Seat } from "../../data/api/types";
import { type Spot, spotOf } from "../../data/position";
import { allOf, t } from "../language";

export interface Words {
  title: string;
  detail: string;
}

export type Names = (seat: Seat) => string;

export const seatLabel: Names = (seat) => t(`seat.${seat}`);

export const whereTo = (origin: Spot, moves: LegalMove[]) =>
  t("move.canEnd", { origin, ends: allOf(moves.map(({ end }) => end)) });

export const moveName = ({ origin, end }: Pick<LegalMove, "origin" | "end">) =>
  t("move.name", { origin: spotOf(origin), end });

/** The points that a cube has used after so many steps of its route. */
export const spentOn = ({ route }: Pick<LegalMove, "route">, steps = 0) =>
  route.slice(0, steps).reduce((sum, { cost }) => sum + cost, 0);

export function sumOf({ route }: Pick<LegalMove, "route">): string {
  const costs = route.map(({ cost }) => cost);
  const points = spentOn({ route }, route.length);
  return costs.length === 1 ? t("move.oneStep", { points }) : `${costs.join(" + ")} = ${points}`;
}
