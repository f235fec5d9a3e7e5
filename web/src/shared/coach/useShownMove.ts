import { useEffect, useState } from "preact/hooks";
import type { LegalMove } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { durationOf } from "../../data/storage/values/settings";

const WAITING = -1;

/** Plays a move on the board by itself: its route is shown for a moment, and then the cube travels. */
export function useShownMove(shown: { before: string; after: string; move: LegalMove } | undefined) {
  const [travelled, setTravelled] = useState(WAITING);
  const key = shown && `${shown.before} ${shown.move.move}`;
  const landed = shown && travelled > shown.move.route.length;
  const replay = () => setTravelled(WAITING);
  useEffect(() => replay, [key]);
  useEffect(() => {
    if (!shown || landed) return;
    const timer = setTimeout(() => setTravelled(travelled + 1), durationOf(travelled === WAITING ? "rolled" : "step"));
    return () => clearTimeout(timer);
  }, [key, travelled]);

  const board =
    shown &&
    (landed
      ? { position: readPosition(shown.after), last: shown.move }
      : {
          position: readPosition(shown.before),
          path: shown.move,
          travelled: travelled === WAITING ? undefined : travelled,
        });
  return { board, replay };
}
