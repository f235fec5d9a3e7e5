import type { Seat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { CUBE } from "./geometry";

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

export function SeatSymbol({ seat, x = 0, y = 0, size, class: name = "symbol" }: SymbolProps) {
  return <path class={name} d={SYMBOLS[seat]} transform={`translate(${x} ${y}) scale(${size})`} />;
}

export const seatClass = (seat: Seat, out = false) => `seat-${out ? "out" : seat}`;

interface CubeProps {
  seat: Seat;
  /** The height of its front. */
  front: number;
  y?: number;
  out?: boolean;
}

/** A cube standing on (0, y). Each seat has its own place on the front, so buried cubes differ without colour. */
export function Cube({ seat, front, y = 0, out }: CubeProps) {
  const left = -CUBE.width / 2;
  const top = y - front - CUBE.top;
  const body = { x: left, y: top, width: CUBE.width, height: front + CUBE.top, rx: Math.min(6, front * 0.6) };
  return (
    <g class={seatClass(seat, out)}>
      <rect class="front" {...body} />
      <rect class="top" {...body} height={CUBE.top} />
      <rect class="edge" {...body} stroke-width={front < 10 ? 0.7 : 1.2} />
      <SeatSymbol seat={seat} y={top + CUBE.top / 2} size={8} />
      <SeatSymbol
        seat={seat}
        class="front-symbol"
        x={left + 11 + 12 * SEATS.indexOf(seat)}
        y={y - front / 2}
        size={Math.min(4, front * 0.38)}
      />
    </g>
  );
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
