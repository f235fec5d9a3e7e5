import type { Seat } from "../../data/api/types";
import { type Position, reserveOf, SEATS } from "../../data/position";
import { Cube, Ring, seatClass } from "./Cube";
import { around, type Geometry, sideOf, translate } from "./geometry";

const WAVE = "q7-6 14 0t14 0";

interface Props {
  position: Position;
  geometry: Geometry;
}

/** The sea, the quay, and a gangway at each entrance. Where any entrance will do, all have the mover's colour. */
export function Harbour({ position, geometry }: Props) {
  const { width, height, centre, quay, fleet, viewer, beside } = geometry;
  const anyEntrance = position.options.includes("any-entrance");
  return (
    <>
      <rect class="water" width={width} height={height} rx="18" />
      <path
        class="waves"
        d={`M18 26${WAVE}M${width - 50} 18${WAVE}M26 ${height - 16}${WAVE}M${width - 46} ${height - 24}${WAVE}`}
      />
      <rect class="shadow" {...around({ ...centre, y: centre.y + 6 }, quay)} rx="12" />
      <rect class="quay" {...around(centre, quay)} rx="12" />
      {(anyEntrance ? SEATS : fleet).map((seat) => (
        <g
          key={seat}
          class={anyEntrance ? seatClass(position.turn) : seatClass(seat, !position.seats.includes(seat))}
          transform={`${translate(beside(seat, 0))} rotate(${90 * sideOf(seat, viewer)})`}
        >
          <rect class="top" x="-18" y="-6" width="36" height={fleet.includes(seat) ? 20 : 15} rx="2" />
          <path class="chevron" d="M-6 3L0-2L6 3" />
        </g>
      ))}
    </>
  );
}

interface BoatProps extends Props {
  seat: Seat;
  ring?: string;
  /** Whether one of its cubes is on its way. */
  leaving: boolean;
}

/** A seat's boat, with its reserve on board. */
export function Boat({ seat, position, geometry, ring, leaving }: BoatProps) {
  const { at, length, beam, cubeScale, slot } = geometry.boatOf(seat);
  const out = !position.seats.includes(seat);
  const count = reserveOf(position, seat) - Number(leaving);
  const [bow, side] = [length / 2, beam / 2];
  return (
    <g class={`boat ${seatClass(seat, out)}`}>
      <path
        class={`hull ${ring === "chosen" && count ? "ready" : ""}`}
        transform={`${translate(at)} rotate(${90 * sideOf(seat, geometry.viewer)})`}
        d={`M${9 - bow} ${-side}H${bow - 32}Q${bow - 10} ${2 - side} ${bow} 0Q${bow - 10} ${side - 2} ${bow - 32} ${side}H${9 - bow}q-9 0-9-9V${9 - side}q0-9 9-9Z`}
      />
      {Array.from({ length: count }, (_, index) => (
        <g key={index} transform={`${translate(slot(index))} scale(${cubeScale})`}>
          <Cube seat={seat} out={out} />
          {ring && index === count - 1 && <Ring kind={ring} />}
        </g>
      ))}
    </g>
  );
}
