import type { Seat, Square } from "../../data/api/types";
import { type Position, reserveOf, SEATS, type Spot, SQUARES, spotOf } from "../../data/position";
import { Cube, SeatSymbol, seatClass } from "./Cube";
import {
  CUBE,
  dockBeside,
  ENTRANCES,
  footAt,
  frontHeight,
  middleOf,
  SQUARE,
  sideOf,
  translate,
  VIEW,
} from "./geometry";
import { type Path, Route, Trail } from "./Route";
import { Hand, SmallDice } from "./Signs";
import "./board.css";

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
  /** Where a hand points. */
  hand?: Spot;
}

interface Props extends Marks {
  position: Position;
  viewer?: Seat;
  /** Says what the picture shows. Without it the picture is hidden from screen readers. */
  label?: string;
}

/** Draws a position. It takes no input and knows no rules. */
export function Picture({ position, viewer = "S", label, ...marks }: Props) {
  const { movable = [], chosen, lit = [], path, travelled, last, faces, hand } = marks;
  const lifted = path && travelled !== undefined ? spotOf(path.origin) : undefined;
  const ringOf = (spot: Spot) => (spot === chosen ? "chosen" : movable.includes(spot) ? "movable" : undefined);
  const wasLast = (square: Square) => square === last?.origin || square === last?.route.at(-1)?.square;
  const stackOn = (square: Square) => position.stacks[square].slice(0, square === lifted ? -1 : undefined);

  return (
    <svg
      class="picture"
      viewBox={`0 0 ${VIEW.width} ${VIEW.height}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <rect class="water" width={VIEW.width} height={VIEW.height} rx="18" />
      <rect class="quay" x="19" y="21" width="298" height="316" rx="11" />
      {SEATS.map((seat) => (
        <Dock
          key={seat}
          seat={seat}
          position={position}
          viewer={viewer}
          ring={seat === position.turn ? ringOf("reserve") : undefined}
          leaving={seat === position.turn && lifted === "reserve"}
        />
      ))}
      {SQUARES.map((square) => (
        <g key={square} transform={translate(middleOf(square, viewer))}>
          <rect
            class={`square ${lit.includes(square) ? "lit" : wasLast(square) ? "last" : ""}`}
            x={-SQUARE.width / 2}
            y={-SQUARE.height / 2}
            width={SQUARE.width}
            height={SQUARE.height}
            rx="8"
          />
          <text class="coordinate" x="-44" y="45">
            {square}
          </text>
          <Stack owners={stackOn(square)} seats={position.seats} ring={ringOf(square)} />
          <SmallDice faces={faces?.[square] ?? []} at={{ x: 0, y: -34 }} />
        </g>
      ))}
      {last && !path && <Trail path={last} viewer={viewer} />}
      {path && <Route path={path} viewer={viewer} />}
      {hand && (
        <g
          transform={translate(
            hand === "reserve" ? dockBeside(ENTRANCES[position.turn], viewer) : middleOf(hand, viewer),
          )}
        >
          <Hand />
        </g>
      )}
    </svg>
  );
}

function Stack({ owners, seats, ring }: { owners: Seat[]; seats: Seat[]; ring?: string }) {
  const height = owners.length;
  if (!height) return null;
  const front = frontHeight(height);
  const top = footAt(height, height) - CUBE.top;
  return (
    <>
      <rect class="shadow" x={-CUBE.width / 2 + 5} y={footAt(0, height) - 18} width={CUBE.width} height="22" rx="7" />
      {owners.map((seat, altitude) => (
        <Cube key={altitude} seat={seat} front={front} y={footAt(altitude, height)} out={!seats.includes(seat)} />
      ))}
      {ring && (
        <rect
          class={`ring ${ring}`}
          x={-CUBE.width / 2 - 2}
          y={top - 3}
          width={CUBE.width + 4}
          height={CUBE.top + front + 6}
          rx="9"
        />
      )}
      <text class="height" x="39" y="-33" font-size={height > 9 ? 12 : 15}>
        {height}
      </text>
    </>
  );
}

interface DockProps {
  seat: Seat;
  position: Position;
  viewer: Seat;
  ring?: string;
  leaving: boolean;
}

/** A seat's entrance, with the number of cubes in its reserve. */
function Dock({ seat, position, viewer, ring, leaving }: DockProps) {
  const isIn = position.seats.includes(seat);
  if (!isIn && !position.options.includes("any-entrance")) return null;
  const upright = sideOf(seat, viewer) % 2 === 1;
  const [width, height] = upright ? [18, 54] : [54, 20];
  const along = (offset: number) => (upright ? { x: 0, y: offset } : { x: offset, y: 0 });
  const reserve = isIn ? reserveOf(position, seat) - Number(leaving) : 0;
  return (
    <g class={seatClass(seat, !isIn)} transform={translate(dockBeside(ENTRANCES[seat], viewer))}>
      <rect class={`top dock ${ring ?? ""}`} x={-width / 2} y={-height / 2} width={width} height={height} rx="5" />
      {isIn && <SeatSymbol seat={seat} size={4.8} {...along(reserve ? -9 : 0)} />}
      {reserve > 0 && (
        <text class="waiting" dy="5" {...along(9)}>
          {reserve}
        </text>
      )}
    </g>
  );
}
