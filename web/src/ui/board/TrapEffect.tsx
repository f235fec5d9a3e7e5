import type { Seat } from "../../data/api/types";
import { coveredCubes, type Position } from "../../data/position";
import { t } from "../language";
import { layerAt, middleOf } from "./geometry";
import "./motion.css";

const ROPE = "M-36-15Q0-5 36-15";
const MESH = `M-36-13${"l12 15l-12 15m12 0l-12-15l12-15".repeat(6)}M-36-15V17H36V-15`;

export interface Trap {
  /** Whose cubes are caught. */
  seats: Seat[];
  /** Whether one of them is left with few safe faces. */
  tight: boolean;
}

/** For a moment a fishing net closes round the covered cubes. Taps go through it. */
export function TrapEffect({ position, viewer, trap }: { position: Position; viewer: Seat; trap: Trap }) {
  const squares = new Set(trap.seats.flatMap((seat) => coveredCubes(position, seat)));
  return (
    <div class="nets" aria-hidden="true">
      {[...squares].map((square) => (
        <div key={square} class="layer" style={layerAt(middleOf(square, viewer))}>
          <svg class="net" viewBox="-42 -20 84 40" aria-hidden="true">
            <path class="halo" d={MESH} />
            <path d={MESH} />
            <path class="rope" d={ROPE} />
            <path class="floats" d={ROPE} pathLength="4" />
          </svg>
        </div>
      ))}
      {trap.tight && <b>{t("board.trap")}</b>}
    </div>
  );
}
