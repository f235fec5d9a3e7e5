/** A browser may erase a site's storage, unless it has agreed to keep it. */

import { effect, signal } from "@preact/signals";
import { matchesOf } from "./matches";
import { starCount } from "./stars";
import { events } from "./values/events";
import { players } from "./values/players";
import { progress } from "./values/progress";
import { stored } from "./values/stored";

const QUIET_MS = 7 * 24 * 3600 * 1000;

const refused = signal(false);
/** When everything was last saved, or the offer to save was closed. */
const answered = stored("players.reminded", 0);
let asked = false;

/** Call it whenever there is something to lose. It asks once while the page is open, since Firefox asks the user. */
async function askToPersist(): Promise<void> {
  if (asked) return;
  asked = true;
  refused.value = !(await navigator.storage?.persist?.().catch(() => false));
}

/** Whether the first screen should offer to install or to save. A time in the future came from a wrong clock. */
export const needsReminder = () => refused.value && Math.abs(Date.now() - answered.value) > QUIET_MS;

export const postponeReminder = () => answered.update(() => Date.now());

/** Whether a player has stars, a place at an event, or results of puzzles or of early games. */
export function hasAchievements(player: string): boolean {
  const { puzzles, results } = progress.of(player).value;
  return starCount(player) + events.of(player).value.length + Object.keys({ ...puzzles, ...results }).length > 0;
}

/** Asks as soon as any player has a name, an achievement or a match. */
export function persistPlayers(): void {
  effect(() => {
    if (players.value.some(({ id, name }) => name || hasAchievements(id) || matchesOf(id).length)) askToPersist();
  });
  // A browser that has refused may agree once the site is installed.
  addEventListener("appinstalled", () => {
    if (!refused.value) return;
    asked = false;
    askToPersist();
  });
}
