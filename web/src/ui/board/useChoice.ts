import { useState } from "preact/hooks";
import type { LegalMove, Outlook, Square } from "../../data/api/types";
import { readPosition, type Spot, spotOf } from "../../data/position";
import { aids } from "../../data/storage/values/settings";
import { announce } from "../shell/Announcer";
import { facesBySquare, whyNoMove } from "./reach";
import { moveName, sumOf, type Words, whereTo } from "./words";

/** A roll that is waiting for its move. */
interface Decision {
  position: string;
  roll: number;
  moves: LegalMove[];
  outlook: Outlook | undefined;
  play(move: LegalMove): void;
}

interface State {
  decision: string;
  chosen?: Spot;
  /** The move that a first tap has shown. */
  tapped?: LegalMove;
  /** The move under the mouse or the keyboard's focus. */
  pointed?: LegalMove;
  why?: Words;
}

export type Choice = NonNullable<ReturnType<typeof useChoice>>;

/** The state of choosing a move: pick a cube, see its route, and play it. */
export function useChoice(decision: Decision | undefined) {
  const key = `${decision?.position} ${decision?.roll}`;
  const [kept, keep] = useState<State>({ decision: key });
  if (kept.decision !== key) keep({ decision: key });
  if (!decision) return undefined;

  const { position, roll, moves, outlook, play } = decision;
  const state = kept.decision === key ? kept : { decision: key };
  const set = (next: Omit<State, "decision">) => keep({ decision: key, ...next });
  const movable = [...new Set(moves.map(({ origin }) => spotOf(origin)))];
  const chosen = state.chosen ?? (movable.length === 1 ? movable[0] : undefined);
  const movesFrom = (spot: Spot | undefined) => moves.filter(({ origin }) => spotOf(origin) === spot);
  const moveTo = (spot: Spot | undefined, from = chosen) => movesFrom(from).find(({ end }) => end === spot);
  const reach = outlook?.reach ?? [];
  const ends = movesFrom(chosen).map(({ end }): Square => end);
  const shown = state.pointed ?? state.tapped;

  function choose(spot: Spot) {
    set({ chosen: spot });
    announce(whereTo(spot, movesFrom(spot)));
  }

  function show(move: LegalMove) {
    set({ chosen: spotOf(move.origin), tapped: move });
    announce(() => `${moveName(move)}. ${sumOf(move)}`);
  }

  function refuse(from: Spot | undefined, spot: Spot) {
    const why = () => whyNoMove(readPosition(position), roll, reach, from, spot);
    // A free cube that can't spend the roll is chosen too, so that the squares show its faces.
    set({ chosen: reach.some(({ origin }) => spotOf(origin) === spot) ? spot : from, why: why() });
    announce(() => `${why().title}. ${why().detail}`);
  }

  return {
    roll,
    moves,
    movable,
    chosen,
    shown,
    tapped: state.tapped,
    why: state.why,
    ends,
    /** After a tap that made no move, the faces that would reach each square. */
    faces: state.why && facesBySquare(reach.filter(({ origin }) => !chosen || spotOf(origin) === chosen)),
    /** Each seat's safe faces after the move that is shown. */
    safeAfter: outlook?.moves.find(({ move }) => move === shown?.move)?.safe_faces,
    moveTo,
    choose,
    show,
    play,

    point(spot: Spot | undefined) {
      const pointed = moveTo(spot);
      if (pointed?.move !== state.pointed?.move) set({ ...state, pointed, why: pointed ? undefined : state.why });
    },

    tap(spot: Spot, byFinger: boolean) {
      const move = moveTo(spot);
      const [onlyWay, otherWay] = moves.filter(({ end }) => end === spot);
      if (move && byFinger && aids().confirmTaps && move.move !== state.tapped?.move) show(move);
      else if (move) play(move);
      else if (spot === state.chosen && movable.some((it) => it !== spot)) set({});
      else if (movable.includes(spot)) choose(spot);
      else if (!ends.length && onlyWay && !otherWay) show(onlyWay);
      else refuse(chosen, spot);
    },

    drop(from: Spot, spot: Spot) {
      const move = moveTo(spot, from);
      if (move) play(move);
      else if (spot !== from) refuse(from, spot);
    },
  };
}
