import type { PlayedTurn, SafeFaces, Seat } from "../../data/api/types";
import type { Mood } from "../../ui/rivals/rivals";
import { FEW } from "./trap";
import type { Game } from "./useGame";

type Remark = "hello" | "trapped" | "relieved" | "out";

export interface Reaction {
  mood: Mood;
  remark?: Remark;
}

/** What a turn meant for a seat, from its safe faces before and after. */
function meaning(seat: Seat, turn: PlayedTurn, before: SafeFaces): Remark | undefined {
  const [had, has] = [before[seat]?.length, turn.safe_faces[seat]?.length];
  if (had === undefined || has === undefined || !turn.route.length) return;
  if (turn.seat === seat) return had <= FEW ? "relieved" : undefined;
  return has <= FEW && has < had ? "trapped" : undefined;
}

/** How the rival in a seat takes what is on the screen. It says each thing once in a game at most. */
export function reactionOf(
  seat: Seat,
  { table, turns, count, scene, position, safe, finished, browsing }: Game,
): Reaction {
  if (finished && !browsing) return { mood: "glad" };
  // A rival doesn't celebrate another player's going out.
  if (scene?.phase === "out") return { mood: "startled", remark: scene.turn.seat === seat ? "out" : undefined };
  if (!position.seats.includes(seat)) return { mood: "calm" };

  const meanings = turns
    .slice(0, count)
    .map((turn, index) => meaning(seat, turn, turns[index - 1]?.safe_faces ?? table.start_safe_faces));
  const latest = meanings.pop();
  const remark = browsing || meanings.includes(latest) ? undefined : latest;
  if (latest === "relieved") return { mood: "glad", remark };
  if ((safe[seat]?.length ?? Infinity) <= FEW) return { mood: "startled", remark };
  return !count && table.game === 1 && !browsing ? { mood: "glad", remark: "hello" } : { mood: "calm" };
}
