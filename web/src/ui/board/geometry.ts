import type { Seat, Square } from "../../data/api/types";
import { SEATS, SQUARES } from "../../data/position";

// The board is seen from above and cubes from the front, so a stack never leaves its own square.
export const VIEW = { width: 336, height: 358 };
export const SQUARE = { width: 94, height: 100, gap: 4 };
export const CUBE = { width: 58, top: 32 };

/** From the middle of a square down to the foot of its stack. */
const FOOT = 41;

export interface Point {
  x: number;
  y: number;
}

export const frontHeight = (height: number) => Math.min(20, 54 / height);

/** Which side a seat is on for a viewer: 0 below, then clockwise. */
export const sideOf = (seat: Seat, viewer: Seat) => (SEATS.indexOf(seat) - SEATS.indexOf(viewer) + 4) % 4;

/** The squares as a viewer sees them, in reading order, with their own entrance at the bottom. */
export function squaresFor(viewer: Seat): Square[] {
  let squares = [...SQUARES];
  for (let turns = SEATS.indexOf(viewer); turns > 0; turns--) {
    const before = squares;
    squares = [2, 5, 8, 1, 4, 7, 0, 3, 6].map((index) => before[index] as Square);
  }
  return squares;
}

export function middleOf(square: Square, viewer: Seat): Point {
  const index = squaresFor(viewer).indexOf(square);
  return {
    x: VIEW.width / 2 + ((index % 3) - 1) * (SQUARE.width + SQUARE.gap),
    y: VIEW.height / 2 + (Math.floor(index / 3) - 1) * (SQUARE.height + SQUARE.gap),
  };
}

/** The place in the water beside a square at the middle of an edge, where a cube enters from. */
export function dockBeside(square: Square, viewer: Seat): Point {
  const { x, y } = middleOf(square, viewer);
  const outwards = (at: number, size: number) => size / 2 + Math.sign(at - size / 2) * (size / 2 - 10);
  return { x: outwards(x, VIEW.width), y: outwards(y, VIEW.height) };
}

export const ENTRANCES: Record<Seat, Square> = { S: "b1", W: "a2", N: "b3", E: "c2" };

/** The bottom edge of the cube at an altitude in a stack, from the middle of its square. */
export const footAt = (altitude: number, height: number) => FOOT - altitude * frontHeight(height);

export const translate = ({ x, y }: Point) => `translate(${x} ${y})`;

/** Moves the corner of a layer as large as the board to a point, at any size of the board. */
export const layerAt = ({ x, y }: Point) => ({
  transform: `translate(${(100 * x) / VIEW.width}%, ${(100 * y) / VIEW.height}%)`,
});
