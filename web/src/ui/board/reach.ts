import type { Outlook, Square } from "../../data/api/types";
import { coveredCubes, FACES, type Position, type Spot, SQUARES, spotOf } from "../../data/position";
import { allOf, anyOf, t } from "../language";
import type { Words } from "./words";

export type Reach = Outlook["reach"][number];

/** What each cube could have spent. Cubes on the board with the same faces share a sentence. */
export function spending(reach: Reach[]): string {
  const alike = new Map<string, { spots: Spot[]; faces: number[] }>();
  for (const { origin, faces } of reach) {
    const key = origin ? faces.join() : "reserve";
    alike.set(key, { spots: [...(alike.get(key)?.spots ?? []), spotOf(origin)], faces });
  }
  return [...alike.values()]
    .map(({ spots, faces }) =>
      t(faces.length ? "why.spends" : "why.stuck", { origin: allOf(spots), count: spots.length, faces: anyOf(faces) }),
    )
    .join(" ");
}

/** The faces, `among` those given, that would take any of these cubes to each square. */
export const facesBySquare = (reach: Reach[], among: readonly number[] = FACES): Partial<Record<Square, number[]>> =>
  Object.fromEntries(
    SQUARES.map((square) => [square, among.filter((face) => reach.some(({ ends }) => ends[square]?.includes(face)))]),
  );

/** What the small dice on the squares show. */
export const reachInWords = (reach: Reach): string =>
  [
    spending([reach]),
    ...Object.entries(reach.ends).map(([square, faces]) => t("why.square", { square, faces: anyOf(faces) })),
  ].join(" ");

/** Why a tap on `spot` makes no move, in the terms of what the server says each cube can reach. */
export function whyNoMove(
  position: Position,
  roll: number,
  reach: Reach[],
  chosen: Spot | undefined,
  spot: Spot,
): Words {
  const reachFrom = (from: Spot | undefined) => reach.find(({ origin }) => spotOf(origin) === from);
  const own = reachFrom(spot);
  if (own) return { title: t("why.noMove", { roll }), detail: spending([own]) };
  if (spot === "reserve") return { title: t("why.noMove", { roll }), detail: t("move.chooseCube") };

  const covered = coveredCubes(position, position.turn).includes(spot);
  const title = t(covered ? "why.covered" : "why.notThere", { square: spot });
  const ends = reachFrom(chosen)?.ends;
  if (!ends) return { title, detail: t(covered ? "why.coveredDetail" : "move.chooseCube") };
  const faces = ends[spot];
  return { title, detail: t(faces ? "why.takes" : "why.tooFar", { square: spot, faces: anyOf(faces ?? []), roll }) };
}
