import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Spot } from "../../data/position";
import type { Point } from "./geometry";
import type { Choice } from "./useChoice";

/** A finger that moves less than this has tapped. */
const DRIFT_PX = 14;
/** A click this soon after a tap is the one that the browser generates for that tap. */
const ECHO_MS = 600;

/** Where a dragged cube is, in the window. */
export const dragged = signal<Point | undefined>(undefined);

/** The one pointer that the board follows. Any other may be a resting hand. */
let press: (Point & { pointerId: number }) | undefined;
let releasedAt = Number.NEGATIVE_INFINITY;

addEventListener("keydown", () => (releasedAt = Number.NEGATIVE_INFINITY), true);

const spotAt = ({ x, y }: Point) =>
  document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-spot]")?.dataset.spot as Spot | undefined;

function release({ pointerId }: PointerEvent) {
  if (pointerId !== press?.pointerId) return;
  press = undefined;
  dragged.value = undefined;
}

// The pressed button may be gone by the time the finger lifts, when the turn was played elsewhere.
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

type Gestures = JSX.DOMAttributes<HTMLElement> & { "data-spot": Spot };

/** What makes a button stand for a square or the reserve: tap, drag, pointing, and the keyboard's focus. */
export function gestures(spot: Spot, choice: Choice | undefined, onTap?: (spot: Spot) => void): Gestures {
  const tap = (byFinger: boolean) => (choice ? choice.tap(spot, byFinger) : onTap?.(spot));
  return {
    "data-spot": spot,

    onPointerDown(event) {
      if (event.button !== 0 || (dragged.peek() && !event.isPrimary)) return;
      dragged.value = undefined;
      press = { pointerId: event.pointerId, x: event.x, y: event.y };
      event.currentTarget.setPointerCapture(event.pointerId);
    },

    onPointerMove({ x, y, pointerType, pointerId }) {
      if (!press) return pointerType === "mouse" && choice?.point(spot);
      if (pointerId !== press.pointerId) return;
      if (dragged.peek()) choice?.point(spotAt({ x, y }));
      else if (Math.hypot(x - press.x, y - press.y) > DRIFT_PX && choice?.movable.includes(spot)) choice.choose(spot);
      else return;
      dragged.value = { x, y };
    },

    onPointerUp(event) {
      if (event.pointerId !== press?.pointerId) return;
      const under = spotAt(event);
      if (dragged.peek()) under && choice?.drop(spot, under);
      else if (under === spot || Math.hypot(event.x - press.x, event.y - press.y) <= DRIFT_PX)
        tap(event.pointerType !== "mouse");
      releasedAt = event.timeStamp;
      release(event);
    },

    // A browser treats a quick drag as a scroll gesture, and ignores the next tap, which it uses to stop it.
    onTouchMove: (event) => dragged.peek() && event.cancelable && event.preventDefault(),
    onPointerLeave: () => !press && choice?.point(undefined),
    onFocus: ({ currentTarget }) => !press && currentTarget.matches(":focus-visible") && choice?.point(spot),
    onClick: ({ timeStamp }) => timeStamp - releasedAt > ECHO_MS && tap(false),
  };
}
