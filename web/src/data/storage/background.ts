/** What every tab does for the matches, whatever is on its screen. */

import { effect } from "@preact/signals";
import { root } from "../api/client";
import { assessInBackground } from "./assessing";
import { bringMatchesIn } from "./bring";
import { replayJournal } from "./journal";
import { awaitsJudging, BROWSER, isOver, lastGame, type Match, waitsForPlayer } from "./match";
import { amendAll, heldMatches, matchesOf, releaseMatch, saveUnsaved } from "./matches";
import { loadMatches } from "./matchStore";
import { migrate, migrateOnChange } from "./migration";
import { sync } from "./sync";
import { onRemoval, openPlayers, players } from "./values/players";

/** How many finished matches keep their tokens, their tables and their places on the first screen. */
const MOST_FINISHED = 20;
const MOST_UNSEATED = 50;
const SYNC_MS = 60_000;
const BOTS_MOVE_MS = 3000;

async function releaseOldMatches(): Promise<void> {
  for (const { id } of players.peek()) {
    const finished = matchesOf(id).filter((it) => !it.unseated && isOver(it) && !awaitsJudging(it));
    const unseated = matchesOf(id).filter((it) => it.unseated);
    for (const match of [...finished.slice(MOST_FINISHED), ...unseated.slice(MOST_UNSEATED)]) await releaseMatch(match);
  }
}

const isOnScreen = (match: Match) => location.hash.startsWith(`#/table/${lastGame(match).id}`);
const isReachable = ({ home }: Match) => home === BROWSER || home === root;

function awaitsBot(match: Match): boolean {
  const { status, players = [], turn } = lastGame(match).summary ?? {};
  return status === "playing" && players.some(({ seat, level }) => seat === turn && level);
}

/** Opens what this browser keeps. A failure here leaves it to the next round. */
export async function openStorage(): Promise<void> {
  await replayJournal().catch(() => {});
  openPlayers();
  await migrate().catch(() => {});
  await loadMatches().catch(() => {});
}

async function round(): Promise<void> {
  if (document.hidden) return;
  try {
    await migrate();
    await saveUnsaved();
    await loadMatches();
    await sync();
    await releaseOldMatches();
  } catch {
    // The next round tries again.
  }
}

/** Keeps an installed app's badge at the number of games that wait for any of its players. @tested */
export function keepBadge(): void {
  const waiting = heldMatches.value.filter((it) => isReachable(it) && !it.unseated && waitsForPlayer(lastGame(it)));
  // Several players may share a game.
  navigator.setAppBadge?.(new Set(waiting.map((it) => lastGame(it).id)).size).catch(() => {});
}

export function keepMatchesCurrent(): void {
  onRemoval.add((id) => amendAll(id, () => undefined).catch(() => {}));
  addEventListener("hashchange", ({ oldURL }) => oldURL.includes("#/table/") && round());
  addEventListener("online", round);
  document.addEventListener("visibilitychange", round);
  setInterval(round, SYNC_MS);
  // Bots play on after the player has left, and their result counts.
  setInterval(() => {
    const moving = heldMatches.peek().filter((it) => isReachable(it) && awaitsBot(it) && !isOnScreen(it));
    if (!document.hidden) sync(moving).catch(() => {});
  }, BOTS_MOVE_MS);
  migrateOnChange(round);
  effect(keepBadge);
  assessInBackground();
  if (SITE) bringMatchesIn();
  round();
}
