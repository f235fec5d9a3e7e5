import { useLayoutEffect, useState } from "preact/hooks";
import { useOutlook } from "../../data/api/outlook";
import type { Outlook } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { durationOf } from "../../data/storage/values/settings";
import { useChoice } from "./useChoice";

type Attempt = Outlook["moves"][number];

interface Tried {
  key: string;
  move: Attempt;
  travelled: number;
}

/**
 * One move to try on a board with no table behind it. `onLanded` hears of it once the cube has travelled.
 * It is still there after Back or a reload, unless it `leadsOn` to another address.
 */
export function useExercise(
  position: string,
  roll: number | undefined,
  onLanded?: (move: Attempt) => void,
  leadsOn = false,
) {
  const key = `${position} ${roll}`;
  const outlook = useOutlook(position);
  const [made, keepMade] = useHistoryState<Tried | undefined>("move", undefined);
  const [kept, keep] = useState(made);
  if (kept && kept.key !== key) keep(undefined);
  const tried = kept?.key === key ? kept : undefined;
  const landed = tried && tried.travelled > tried.move.route.length ? tried.move : undefined;

  // Before it is drawn, so that a move that has been seen to land is also kept.
  useLayoutEffect(() => {
    if (tried === made) return;
    keepMade(landed && !leadsOn ? tried : undefined);
    if (!tried) return;
    if (landed) return onLanded?.(landed);
    const landing = tried.travelled === tried.move.route.length ? durationOf("landed") : 0;
    const timer = setTimeout(
      () => keep({ ...tried, travelled: tried.travelled + 1 }),
      tried.travelled ? durationOf("step") + landing : durationOf("lifted"),
    );
    return () => clearTimeout(timer);
  }, [tried]);

  const moves = outlook?.moves.filter((it) => it.roll === roll) ?? [];
  const find = (text: string | null | undefined) => moves.find(({ move }) => move === text);
  const play = ({ move }: { move: string }) => keep({ key, move: find(move) as Attempt, travelled: 0 });
  const choice = useChoice(roll && moves.length && !tried ? { position, roll, moves, outlook, play } : undefined);
  const travel = tried && !landed ? { path: tried.move, travelled: tried.travelled } : {};

  return {
    outlook,
    choice,
    landed,
    find,
    play,
    reset: () => keep(undefined),
    /** What `Board` needs. */
    board: { position: readPosition(landed?.position ?? position), choice, last: landed, ...travel },
  };
}
