import type { Seat, Square } from "../../data/api/types";
import { type Position, reserveOf, SEATS, type Spot, SQUARES } from "../../data/position";

// The board is seen from above and cubes from the front, so a stack never leaves its own square.
/** The board grows wider or taller than this to fill its room, as far as the squares keep a good shape. */
const LEAST = { width: 336, height: 358 };
export const CUBE = { width: 54, top: 26, front: 20 };
export const ENTRANCES: Record<Seat, Square> = { S: "b1", W: "a2", N: "b3", E: "c2" };

/** The quay between two squares, and round them all. */
const GAP = 5;
const RIM = 6;
/** The longest row of cubes that a boat carries. */
const CARGO = 220;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Which side a seat is on for a viewer: 0 below, then clockwise. */
export const sideOf = (seat: Seat, viewer: Seat) => (SEATS.indexOf(seat) - SEATS.indexOf(viewer) + 4) % 4;

/** The squares as a viewer sees them, in reading order, with their own entrance at the bottom. */
function squaresFor(viewer: Seat): Square[] {
  let squares = [...SQUARES];
  for (let turns = SEATS.indexOf(viewer); turns > 0; turns--) {
    const before = squares;
    squares = [2, 5, 8, 1, 4, 7, 0, 3, 6].map((index) => before[index] as Square);
  }
  return squares;
}

export type Geometry = ReturnType<typeof geometryOf>;

/** Where everything on the board is, for a viewer. Without boats at the sides, the squares take their room. */
export function geometryOf(
  position: Position,
  viewer: Seat,
  aspect = LEAST.width / LEAST.height,
  seated = position.seats,
) {
  const fleet = SEATS.filter((seat) => seated.includes(seat) || reserveOf(position, seat) < position.cubes);
  const sideBoats = fleet.some((seat) => sideOf(seat, viewer) % 2);
  const most = sideBoats ? { width: 440, height: 400 } : { width: 400, height: 452 };
  const width = Math.round(Math.max(LEAST.width, Math.min(LEAST.height * aspect, most.width)));
  const height = Math.round(Math.max(LEAST.height, Math.min(LEAST.width / aspect, most.height)));
  const sea = { x: (sideBoats ? 40 : 12) + (width - LEAST.width) / 8, y: 44 + (height - LEAST.height) / 6 };
  const quay = { width: width - 2 * sea.x, height: height - 2 * sea.y };
  const square = { width: (quay.width - 2 * (RIM + GAP)) / 3, height: (quay.height - 2 * (RIM + GAP)) / 3 };
  const scale = Math.min(square.width / 78, square.height / 82, 1.18);
  const centre = { x: width / 2, y: height / 2 };
  const squares = squaresFor(viewer);

  function middleOf(name: Square): Point {
    const index = squares.indexOf(name);
    return {
      x: centre.x + ((index % 3) - 1) * (square.width + GAP),
      y: centre.y + (Math.floor(index / 3) - 1) * (square.height + GAP),
    };
  }

  /** The middle of a stack's lower edge, or of one cube's in a stack of `count`. */
  function footOf(name: Square, altitude = 0, count = 1): Point {
    const { x, y } = middleOf(name);
    return { x, y: y + square.height / 2 - 6 - altitude * shapeOf(count).front * scale };
  }

  /** The taller a stack, the flatter its cubes. */
  function shapeOf(count: number) {
    const top = Math.max(13, CUBE.top - 1.5 * Math.max(0, count - 2));
    return { top, front: Math.min(CUBE.front, ((square.height - 9) / scale - top) / count) };
  }

  /** A point on a seat's side: how far out from the quay's edge, and how far to that seat's right. */
  function beside(seat: Seat, out: number, right = 0): Point {
    const side = sideOf(seat, viewer);
    const sign = side < 2 ? 1 : -1;
    return side % 2
      ? { x: centre.x - sign * (quay.width / 2 + out), y: centre.y + sign * right }
      : { x: centre.x + sign * right, y: centre.y + sign * (quay.height / 2 + out) };
  }

  function boatOf(seat: Seat) {
    const upright = sideOf(seat, viewer) % 2 === 1;
    const water = upright ? sea.x : sea.y;
    const beam = water * 0.85 - 3.5;
    const cubeScale = Math.min((beam - 8) / (upright ? 54 : 46), 0.64, CARGO / position.cubes / 60);
    const pitch = cubeScale * (upright ? 53 : 60);
    const length = Math.max(3, position.cubes) * pitch + 40;
    const out = water - beam / 2 - (upright ? 3.5 : 4);
    return {
      at: beside(seat, out),
      length,
      beam,
      cubeScale,
      /** What a finger can take it by. */
      reach: upright ? { width: water, height: length + 24 } : { width: length + 24, height: water },
      /** The foot of a cube on board, counted from the stern. */
      slot(index: number): Point {
        const { x, y } = beside(seat, out, 8 - length / 2 + (index + 0.5) * pitch);
        return { x, y: y + ((CUBE.top + CUBE.front) / 2) * cubeScale };
      },
    };
  }

  /** The foot of the mover's cube on a square, or of the next one on their boat. */
  function standingAt(spot: Spot): Point {
    if (spot === "reserve") return boatOf(position.turn).slot(Math.max(0, reserveOf(position, position.turn) - 1));
    const count = position.stacks[spot].length;
    return count ? footOf(spot, count - 1, count) : footOf(spot);
  }

  const across = (x: number) => `${(100 * x) / width}%`;
  const down = (y: number) => `${(100 * y) / height}%`;

  return {
    viewer,
    width,
    height,
    centre,
    quay,
    square,
    squares,
    /** How much larger than `CUBE` the cubes on the quay are. */
    scale,
    /** The seats that have a boat. */
    fleet,
    grid: { width: 3 * (square.width + GAP), height: 3 * (square.height + GAP) },
    middleOf,
    footOf,
    shapeOf,
    beside,
    boatOf,
    standingAt,
    /** The style that lays an element over a part of the picture, at any size of the board. */
    over: ({ x, y }: Point, size: Size) => ({
      left: across(x - size.width / 2),
      top: down(y - size.height / 2),
      width: across(size.width),
      height: down(size.height),
    }),
    /** The style that moves the corner of a layer as large as the board to a point. */
    layerAt: ({ x, y }: Point) => ({ transform: `translate(${across(x)}, ${down(y)})` }),
  };
}

export const translate = ({ x, y }: Point) => `translate(${x} ${y})`;

/** The attributes of a rectangle round a point. */
export const around = ({ x, y }: Point, size: Size) => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
