import { useState } from "preact/hooks";
import type { Outlook } from "../../data/api/types";
import { type Spot, spotOf } from "../../data/position";
import { announce } from "../shell/Announcer";
import { facesBySquare, type Reach, reachInWords } from "./reach";

/** The cube to show first: the one that reaches the most squares. */
const widest = (reach: Reach[]): Reach | undefined =>
  [...reach].sort((a, b) => Object.keys(b.ends).length - Object.keys(a.ends).length)[0];

/**
 * What `Board` needs to show why a roll had no move: on every square, the faces that would take one free cube there.
 * A tap on another free cube, or on the boat, shows its squares.
 */
export function useReach(outlook: Outlook | undefined) {
  const [tapped, keep] = useState<Reach>();
  if (!outlook) return undefined;
  const { reach } = outlook;
  const shown = tapped && reach.includes(tapped) ? tapped : widest(reach);
  return {
    movable: reach.map(({ origin }) => spotOf(origin)),
    chosen: shown && spotOf(shown.origin),
    faces: shown && facesBySquare([shown]),
    onTap(spot: Spot) {
      const next = reach.find(({ origin }) => spotOf(origin) === spot);
      if (!next) return;
      keep(next);
      announce(() => reachInWords(next));
    },
  };
}
