import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Seat } from "../../data/api/types";
import { stored } from "../../data/storage/values/stored";
import { sideOf } from "../../ui/board/geometry";
import type { Game } from "./useGame";

/** It belongs to the device, whoever is playing. */
const layout = stored<{ flat?: boolean }>("players.layout", {});

/** By the screen's size, since a browser's bars take some of the window's. */
const isPhone = () => Math.min(screen.width, screen.height) < 600;
const isTablet = () => matchMedia("(pointer: coarse)").matches && !isPhone();

const portrait = matchMedia("(orientation: portrait)");
const isPortrait = signal(portrait.matches);
portrait.addEventListener("change", ({ matches }) => {
  isPortrait.value = matches;
});

/** A touch that lasts longer than this is a resting hand. */
const RESTING_MS = 1500;

export type Flat = ReturnType<typeof useFlat>;

/** The layout for a device that lies flat between its players. The result and the list of turns stay upright. */
export function useFlat({ me, table, position, turns, viewer, isMine, browsing, finished }: Game) {
  // A phone has room for the board only between two players at its short edges.
  const fits = !isPhone() || (table.seats.length === 2 && isPortrait.value);
  const offered = fits && me.seats.length > 1;
  const wanted = layout.value.flat ?? isTablet();
  const on = offered && wanted && !browsing && !finished && table.status !== "waiting";
  useEffect(() => (on ? tapBesideOtherTouches() : undefined), [on]);

  const mine = turns.filter(({ seat }) => isMine(seat));
  // Nobody sits at a bot's edge, so its turn is shown to the person who played before it.
  const reader = (isMine(position.turn) ? position.turn : (mine.at(-1)?.seat ?? me.seats[0])) as Seat;
  return {
    offered,
    wanted,
    want: (flat: boolean) => layout.update(() => ({ flat })),
    on,
    /** Whose edge has the panel. */
    reader,
    /** Whose move Undo would take back. */
    lastMover: mine.filter(({ route }) => route.length).at(-1)?.seat,
    sideOf: (seat: Seat) => (on ? sideOf(seat, viewer) : undefined),
  };
}

/** A browser makes no click of a tap while another hand is on the screen, so the edges' buttons get theirs from here. */
function tapBesideOtherTouches() {
  const began = new Map<number, number>();

  function onStart({ changedTouches, timeStamp }: TouchEvent) {
    for (const { identifier } of changedTouches) began.set(identifier, timeStamp);
  }

  function onEnd(event: TouchEvent) {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const lasted = event.timeStamp - (began.get(identifier) ?? 0);
      began.delete(identifier);
      const button = (target as Element).closest(":is(.panel, .seats) button:not(dialog *)");
      if (!button) continue;
      if (event.cancelable) event.preventDefault();
      if (lasted < RESTING_MS && button.contains(document.elementFromPoint(clientX, clientY)))
        button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
    }
  }

  const listening = new AbortController();
  addEventListener("touchstart", onStart, { signal: listening.signal });
  addEventListener("touchend", onEnd, { signal: listening.signal });
  return () => listening.abort();
}
