import type { Refusal } from "../api/client";
import { permanent } from "../api/failures";
import { hostAt } from "../api/host";
import type { Host } from "../api/interface";
import { isAtServer, isShared, lastGame, type Match } from "./match";
import { heldGame, holdersOf, matchesOf, releaseMatch } from "./matches";
import { onRemoval } from "./values/players";

/** Gives up each of a token's seats in the latest game of a series, so that nobody waits for them. */
async function leave(host: Host, id: string, token: string): Promise<void> {
  const [place] = await host.places([{ id, token }]);
  if (!place?.table) return;
  const { table, seats } = place;
  if (table.rematch) return leave(host, table.rematch, token);
  const hasOthers = table.seats.some(({ seat, kind }) => kind !== "bot" && !seats.includes(seat));
  const own = table.seats.find(({ seat, leaving }) => seats.includes(seat) && !leaving);
  if (table.event || !own || !hasOthers) return;
  try {
    await host.act(id, token, { action: "leave", seat: own.seat, version: table.version });
  } catch (error) {
    if (!permanent(error as Refusal)) throw error;
    if ((error as Refusal).code !== "stale_version") return;
  }
  await leave(host, id, token);
}

/** Tells those on other devices, unless another player here plays on. One who only set the game up doesn't. */
async function tellFriends(match: Match): Promise<void> {
  const host = isAtServer(match) && !match.unseated && hostAt(match.home);
  const last = lastGame(match);
  const othersPlayOn = holdersOf(last.id, match.token).some(({ id }) => {
    const own = heldGame(last.id, id)?.own;
    return id !== match.player && (!own || own.seat);
  });
  // A game that has only just begun has no summary to say who plays there.
  if (host && match.token && !othersPlayOn && (!last.summary || isShared(last)))
    await leave(host, last.id, match.token);
}

/** The token stays until the others have been told, since nothing else could tell them. */
export async function forgetMatch(match: Match): Promise<void> {
  await tellFriends(match);
  await releaseMatch(match);
}

// A removed player's matches go even if their friends can't be told.
onRemoval.add((owner) => Promise.allSettled(matchesOf(owner).map(tellFriends)));
