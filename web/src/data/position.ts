import type { Seat, Square } from "./api/types";

export const SEATS: readonly Seat[] = ["S", "W", "N", "E"];
export const FACES = [1, 2, 3, 4, 5, 6] as const;

/** In the order of the notation: ranks 3, 2, 1, each from a to c. */
export const SQUARES: readonly Square[] = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];

export const EMPTY = ".,.,./.,.,./.,.,. SN S 3";

/** Where a cube can be picked up. */
export type Spot = Square | "reserve";

export const spotOf = (origin: Square | null): Spot => origin ?? "reserve";

export interface Position {
  stacks: Record<Square, Seat[]>;
  seats: Seat[];
  turn: Seat;
  cubes: number;
  options: string[];
}

/** Reads a position in the clean form that the server writes. */
export function readPosition(text: string): Position {
  const [board = "", seats = "", turn, cubes, ...options] = text.split(" ");
  const stacks = board.split(/[,/]/).map((stack, index) => [SQUARES[index], [...stack.replace(".", "")]]);
  return {
    stacks: Object.fromEntries(stacks),
    seats: [...seats] as Seat[],
    turn: turn as Seat,
    cubes: Number(cubes),
    options,
  };
}

export function writePosition({ stacks, seats, turn, cubes, options }: Position): string {
  const rank = (first: number) => SQUARES.slice(first, first + 3).map((square) => stacks[square].join("") || ".");
  return [[0, 3, 6].map(rank).join("/"), seats.join(""), turn, cubes, ...options].join(" ");
}

export function reserveOf({ stacks, cubes }: Position, seat: Seat): number {
  return cubes - SQUARES.flatMap((square) => stacks[square]).filter((owner) => owner === seat).length;
}

/** The squares where a seat has a cube with another on top of it, once for each such cube. */
export function coveredCubes({ stacks }: Position, seat: Seat): Square[] {
  return SQUARES.flatMap((square) => stacks[square].slice(0, -1).flatMap((owner) => (owner === seat ? [square] : [])));
}
