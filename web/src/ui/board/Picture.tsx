import type { Seat, Square } from "../../data/api/types";
import { type Position, type Spot, SQUARES, spotOf } from "../../data/position";
import { around, type Geometry, geometryOf } from "./geometry";
import { Boat, Harbour } from "./Harbour";
import { Beads, type Path, RouteLine, Trail } from "./Route";
import { SmallDice } from "./Signs";
import { Stack } from "./Stack";
import "./board.css";
import "./picture.css";

export interface Marks {
  /** Cubes that can move. */
  movable?: readonly Spot[];
  chosen?: Spot;
  lit?: readonly Square[];
  /** A route to draw. */
  path?: Path;
  /** How many steps of `path` the mover's cube has travelled, while it does. */
  travelled?: number;
  last?: Path;
  /** The faces that would reach each square. */
  faces?: Partial<Record<Square, number[]>>;
  /** Where a hand points, on a `Board`. */
  hand?: Spot;
}

interface Props extends Marks {
  position: Position;
  viewer?: Seat;
  geometry?: Geometry;
  /** Says what the picture shows. Without it the picture is hidden from screen readers. */
  label?: string;
}

/** Draws a position. It takes no input and knows no rules. */
export function Picture({ position, viewer = "S", geometry = geometryOf(position, viewer), label, ...marks }: Props) {
  const { movable = [], chosen, lit = [], path, travelled, last, faces } = marks;
  const { square: size, middleOf } = geometry;
  const origin = path && spotOf(path.origin);
  const lifted = travelled === undefined ? undefined : origin;
  const ringOf = (spot: Spot) =>
    spot === lifted
      ? undefined
      : spot === (origin ?? chosen)
        ? "chosen"
        : movable.includes(spot)
          ? "movable"
          : undefined;
  const wasLast = (square: Square) => square === last?.origin || square === last?.route.at(-1)?.square;

  return (
    <svg
      class="picture"
      viewBox={`0 0 ${geometry.width} ${geometry.height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <Harbour position={position} geometry={geometry} />
      {SQUARES.map((square) => (
        <rect
          key={square}
          class={`square ${lit.includes(square) ? "lit" : wasLast(square) ? "last" : ""}`}
          {...around(middleOf(square), size)}
          rx="7"
        />
      ))}
      {path && <RouteLine path={path} geometry={geometry} />}
      {geometry.fleet.map((seat) => (
        <Boat
          key={seat}
          seat={seat}
          position={position}
          geometry={geometry}
          ring={seat === position.turn ? ringOf("reserve") : undefined}
          leaving={seat === position.turn && lifted === "reserve"}
        />
      ))}
      {SQUARES.map((square) => {
        const { x, y } = middleOf(square);
        const owners = position.stacks[square].slice(0, square === lifted ? -1 : undefined);
        return (
          <g key={square}>
            <Stack
              square={square}
              owners={owners}
              seats={position.seats}
              geometry={geometry}
              ring={ringOf(square)}
              ghost={square === path?.route.at(-1)?.square ? position.turn : undefined}
            />
            <text class="coordinate" x={x - size.width / 2 + 3} y={y - size.height / 2 + 11}>
              {square}
            </text>
            {faces?.[square] && (
              <SmallDice faces={faces[square]} at={{ x, y: owners.length ? y - size.height / 2 + 13 : y }} />
            )}
          </g>
        );
      })}
      {last && !path && <Trail path={last} geometry={geometry} />}
      {path && <Beads path={path} geometry={geometry} />}
    </svg>
  );
}
