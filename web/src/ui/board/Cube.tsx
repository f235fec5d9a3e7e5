import type { Seat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { around, CUBE } from "./geometry";

const SYMBOLS: Record<Seat, string> = {
  S: "M0-1A1 1 0 0 0 0 1A1 1 0 0 0 0-1",
  W: "M0-1.1L1.12.88H-1.12Z",
  N: "M-.9-.9H.9V.9H-.9Z",
  E: "M0-1.2L1.2 0L0 1.2L-1.2 0Z",
};

interface SymbolProps {
  seat: Seat;
  x?: number;
  y?: number;
  size: number;
  class?: string;
}

function SeatSymbol({ seat, x = 0, y = 0, size, class: name = "symbol" }: SymbolProps) {
  return <path class={name} d={SYMBOLS[seat]} transform={`translate(${x} ${y}) scale(${size})`} />;
}

export const seatClass = (seat: Seat, out = false) => `seat-${out ? "out" : seat}`;

/** A front this tall has room for ribs and a padlock. */
export const TALL_FRONT = 12;

/** A cube that stands on (0, y), with the heights of its two faces. */
interface Shape {
  top?: number;
  front?: number;
  y?: number;
}

interface CubeProps extends Shape {
  seat: Seat;
  out?: boolean;
  /** Pale, for a cube that isn't there yet. */
  ghost?: boolean;
}

/** A container. On a flat front each seat's symbol has its own place, so buried cubes differ without colour. */
export function Cube({ seat, top = CUBE.top, front = CUBE.front, y = 0, out, ghost }: CubeProps) {
  const roomy = front >= TALL_FRONT;
  const body = {
    x: -CUBE.width / 2,
    y: y - front - top,
    width: CUBE.width,
    height: front + top,
    rx: Math.min(5, front / 2),
  };
  return (
    <g class={`${seatClass(seat, out)} ${ghost ? "ghost" : ""}`}>
      <rect class="front" {...body} />
      <rect class="top" {...body} height={top} />
      {roomy && (
        <path class="ribs" d={[-21, -16, -11, 11, 16, 21].map((x) => `M${x} ${y - 4}v${8 - front}`).join("")} />
      )}
      {roomy && <path class="gleam" d={`M-21 ${body.y + 3.5}h42`} />}
      <SeatSymbol seat={seat} y={body.y + top / 2 + 0.5} size={Math.min(6.5, top / 3)} />
      <SeatSymbol
        seat={seat}
        class="front-symbol"
        x={roomy ? 0 : 11 * SEATS.indexOf(seat) - 18}
        y={y - front / 2}
        size={Math.min(4, front * 0.4)}
      />
      <rect class="edge" {...body} stroke-width={roomy ? 1.3 : 0.7} />
    </g>
  );
}

/** Marks a cube as one that can move, or as the chosen one. */
export function Ring({ kind, top = CUBE.top, front = CUBE.front, y = 0 }: Shape & { kind: string }) {
  const size = { width: CUBE.width + 6, height: top + front + 6 };
  return <rect class={`ring ${kind}`} {...around({ x: 0, y: y - (top + front) / 2 }, size)} rx="8" />;
}

/** A seat's colour and symbol, to stand beside its name. */
export function SeatMark({ seat, out }: { seat: Seat; out?: boolean }) {
  return (
    <svg class={`seat-mark ${seatClass(seat, out)}`} viewBox="-10 -10 20 20" aria-hidden="true">
      <rect class="top" x="-10" y="-10" width="20" height="20" rx="5" />
      <SeatSymbol seat={seat} size={5} />
    </svg>
  );
}

/** A seat as one of a row of choices, where there is no room to show its name. */
export const seatOption = (seat: Seat, name: string) => (
  <>
    <SeatMark seat={seat} />
    <i class="unseen">{name}</i>
  </>
);
