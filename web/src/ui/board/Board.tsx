import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../data/api/types";
import type { Position, Spot } from "../../data/position";
import { anyOf, t } from "../language";
import { moveFocusTo } from "../shell/keyboard";
import { Cube } from "./Cube";
import { type Geometry, geometryOf } from "./geometry";
import { dragged, gestures } from "./gestures";
import { MovingCube } from "./MovingCube";
import { type Marks, Picture } from "./Picture";
import { Hand } from "./Signs";
import { Squares } from "./Squares";
import { type Trap, TrapEffect } from "./TrapEffect";
import type { Choice } from "./useChoice";
import { type Names, seatLabel, sumOf } from "./words";

interface Props extends Marks {
  position: Position;
  viewer?: Seat;
  /** Who began the game. A position doesn't name a seat that went out with no cube on the board. */
  seated?: Seat[];
  names?: Names;
  /** Without one, the board can be read but not played on. */
  choice?: Choice & Pick<Marks, "faces">;
  /** Takes taps on the squares and the mover's boat while there is no choice. */
  onTap?(spot: Spot): void;
  /** What the last move has just done to the others. */
  trap?: Trap;
}

export function Board({ position, viewer = "S", seated, names = seatLabel, choice, onTap, trap, ...given }: Props) {
  // The focus shows the move that it rests on, so it must go to one that is already shown, such as a hint.
  const next = choice?.tapped?.end ?? choice?.ends[0] ?? choice?.movable[0];
  useEffect(() => {
    if (next) moveFocusTo(`button[data-spot="${next}"]`);
  }, [next, choice?.chosen, choice?.tapped]);

  const room = useRef<HTMLDivElement>(null);
  const geometry = geometryOf(position, viewer, useAspect(room), seated);
  const marks: Marks = {
    ...given,
    ...(choice && { movable: choice.movable, chosen: choice.chosen, lit: choice.ends }),
    faces: choice?.faces ?? given.faces,
    path: choice?.shown ?? given.path,
  };

  function remarks(spot: Spot) {
    const move = choice?.moveTo(spot);
    const faces = spot === "reserve" ? undefined : marks.faces?.[spot];
    const chosen = spot !== "reserve" && spot === marks.chosen;
    const state = chosen ? t("board.chosen") : marks.movable?.includes(spot) && t("board.movable");
    return [
      move ? t("board.end", { sum: sumOf(move) }) : state,
      faces?.length && t("board.faces", { faces: anyOf(faces) }),
      spot === marks.hand && t("board.hand"),
    ].filter((remark) => typeof remark === "string");
  }

  return (
    <div class="board-room" ref={room}>
      <div
        class={`board ${choice ? "playable" : onTap ? "tappable" : ""}`}
        style={{ "--width": geometry.width, "--height": geometry.height }}
      >
        <Picture position={position} geometry={geometry} {...marks} />
        <div class="over-board">
          {given.path && given.travelled !== undefined && (
            <MovingCube position={position} geometry={geometry} path={given.path} travelled={given.travelled} />
          )}
          {trap && <TrapEffect position={position} geometry={geometry} trap={trap} />}
          {marks.hand && <PointingHand spot={marks.hand} geometry={geometry} />}
        </div>
        <Squares
          position={position}
          geometry={geometry}
          names={names}
          remarks={remarks}
          attributes={(spot) => gestures(spot, choice, onTap)}
          boat={choice || onTap ? { chosen: marks.chosen === "reserve" } : undefined}
        />
        <DraggedCube seat={position.turn} />
      </div>
    </div>
  );
}

/** An element's width over its height. */
function useAspect(room: RefObject<HTMLElement>) {
  const [aspect, setAspect] = useState<number>();
  useLayoutEffect(() => {
    const element = room.current as HTMLElement;
    const measure = () => setAspect(element.clientWidth / element.clientHeight || undefined);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return aspect;
}

function PointingHand({ spot, geometry }: { spot: Spot; geometry: Geometry }) {
  const { x, y } = geometry.standingAt(spot);
  return (
    <div class="layer" style={geometry.layerAt({ x: x + 4, y: y - 18 })}>
      <svg class="pointing-hand" viewBox="-10 -6 60 60" aria-hidden="true">
        <Hand />
      </svg>
    </div>
  );
}

function DraggedCube({ seat }: { seat: Seat }) {
  const at = dragged.value;
  if (!at) return null;
  return (
    <svg class="dragged" viewBox="-28 -47 56 48" style={{ left: at.x, top: at.y }} aria-hidden="true">
      <Cube seat={seat} />
    </svg>
  );
}

/** Scrolls to the board, for something that is about to happen on it. */
export const showBoard = (block: ScrollLogicalPosition = "start") =>
  document.querySelector(".board-room")?.scrollIntoView({ block });
