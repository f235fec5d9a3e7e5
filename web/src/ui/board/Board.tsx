import { useEffect } from "preact/hooks";
import type { Seat, Square } from "../../data/api/types";
import type { Position, Spot } from "../../data/position";
import { t } from "../language";
import { moveFocusTo } from "../shell/keyboard";
import { Cube } from "./Cube";
import { dockBeside, ENTRANCES, sideOf, VIEW } from "./geometry";
import { dragged, gestures } from "./gestures";
import { MovingCube } from "./MovingCube";
import { type Marks, Picture } from "./Picture";
import { Squares } from "./Squares";
import { type Trap, TrapEffect } from "./TrapEffect";
import type { Choice } from "./useChoice";
import { type Names, seatLabel, sumOf } from "./words";

interface Props extends Marks {
  position: Position;
  viewer?: Seat;
  names?: Names;
  /** Without one, the board can be read but not played on. */
  choice?: Choice & Pick<Marks, "faces">;
  /** Takes taps on the squares and the mover's boat while there is no choice. */
  onTap?(spot: Spot): void;
  /** What the last move has just done to the others. */
  trap?: Trap;
}

export function Board({ position, viewer = "S", names = seatLabel, choice, onTap, trap, ...marks }: Props) {
  // The focus shows the move that it rests on, so it must go to one that is already shown, such as a hint.
  const next = choice?.tapped?.end ?? choice?.ends[0] ?? choice?.movable[0];
  useEffect(() => {
    if (next) moveFocusTo(`button[data-spot="${next}"]`);
  }, [next, choice?.chosen, choice?.tapped]);

  const faces = choice?.faces ?? marks.faces;

  function remark(square: Square) {
    const move = choice?.moveTo(square);
    if (move) return t("board.end", { sum: sumOf(move) });
    if (square === choice?.chosen) return t("board.chosen");
    return choice?.movable.includes(square) ? t("board.movable") : undefined;
  }

  const choosing = choice && { movable: choice.movable, chosen: choice.chosen, lit: choice.ends };
  return (
    <div class="board-room">
      <div class={`board ${choice ? "playable" : ""}`}>
        <Picture
          position={position}
          viewer={viewer}
          {...marks}
          {...choosing}
          faces={faces}
          path={choice?.shown ?? marks.path}
        />
        <div class="over-board">
          {marks.path && marks.travelled !== undefined && (
            <MovingCube position={position} viewer={viewer} path={marks.path} travelled={marks.travelled} />
          )}
          {trap && <TrapEffect position={position} viewer={viewer} trap={trap} />}
        </div>
        <Squares
          position={position}
          viewer={viewer}
          names={names}
          remark={remark}
          attributes={(square) =>
            choice ? gestures(square, choice) : { "data-spot": square, onClick: () => onTap?.(square) }
          }
        />
        {choice?.movable.includes("reserve") && <DockHandle seat={position.turn} viewer={viewer} choice={choice} />}
        <DraggedCube seat={position.turn} />
      </div>
    </div>
  );
}

/** Lets a finger take a cube from its dock. The panel's Reserve button does the same for everyone else. */
function DockHandle({ seat, viewer, choice }: { seat: Seat; viewer: Seat; choice: Choice }) {
  const { x, y } = dockBeside(ENTRANCES[seat], viewer);
  const { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onTouchMove } = gestures("reserve", choice);
  return (
    <span
      class={`dock-handle ${sideOf(seat, viewer) % 2 ? "upright" : ""}`}
      style={{ left: `${(100 * x) / VIEW.width}%`, top: `${(100 * y) / VIEW.height}%` }}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={onPointerCancel}
      onTouchMove={onTouchMove}
    />
  );
}

function DraggedCube({ seat }: { seat: Seat }) {
  const at = dragged.value;
  if (!at) return null;
  return (
    <svg class="dragged" viewBox="-30 -53 60 54" style={{ left: at.x, top: at.y }} aria-hidden="true">
      <Cube seat={seat} front={20} />
    </svg>
  );
}

/** Scrolls to the board, for something that is about to happen on it. */
export const showBoard = (block: ScrollLogicalPosition = "start") =>
  document.querySelector(".board-room")?.scrollIntoView({ block });
