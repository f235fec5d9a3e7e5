import type { Seat } from "../../data/api/types";
import { coveredCubes, type Position } from "../../data/position";
import { t } from "../language";
import type { Geometry } from "./geometry";
import { Padlock } from "./Signs";
import "./motion.css";

export interface Trap {
  /** Whose cubes are caught. */
  seats: Seat[];
  /** Whether one of them is left with few safe faces. */
  tight: boolean;
}

/** For a moment a large padlock snaps onto the covered cubes. Taps go through it. */
export function TrapEffect({ position, geometry, trap }: { position: Position; geometry: Geometry; trap: Trap }) {
  const squares = new Set(trap.seats.flatMap((seat) => coveredCubes(position, seat)));
  return (
    <div class="trapping" aria-hidden="true">
      {[...squares].map((square) => (
        <div key={square} class="layer" style={geometry.layerAt(geometry.footOf(square))}>
          <i class="ripple" />
          <svg class="snapping" viewBox="-10 -10 20 20" aria-hidden="true">
            <Padlock />
          </svg>
        </div>
      ))}
      {trap.tight && <b>{t("board.trap")}</b>}
    </div>
  );
}
