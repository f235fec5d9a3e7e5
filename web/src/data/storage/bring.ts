/** Once Python has arrived, brings in the matches that the server played meanwhile. */

import { computed, effect } from "@preact/signals";
import { type Refusal, root } from "../api/client";
import { permanent, RETRY_MS } from "../api/failures";
import { isDownloading, python } from "../python/status";
import { inMemory } from "./database";
import { lastGame, type Match } from "./match";
import { heldMatches } from "./matches";
import { leaveOnServer, moveToBrowser } from "./move";
import { sync } from "./sync";

/** After these refusals, the next sync tells what has become of the match. */
const OVERTAKEN = ["stale_version", "no_table"];

/** Without storage that lasts, a match is safer on the server. */
export const matchesToBring = computed(() =>
  heldMatches.value.filter((it) => it.awaitsPython && it.token && it.home === root && !it.unseated && !inMemory.value),
);

async function bring(match: Match): Promise<void> {
  const { id } = lastGame(match);
  await sync([match]);
  await moveToBrowser(match.player, id).catch((refusal: Refusal) => {
    if (permanent(refusal) && !OVERTAKEN.includes(refusal.code)) return leaveOnServer(match.player, id);
  });
}

export function bringMatchesIn(): void {
  const isDue = computed(() => python.value.state === "ready" && !isDownloading.value && !!matchesToBring.value.length);
  effect(() => {
    let wanted = isDue.value;
    async function keepTrying() {
      while (wanted) {
        for (const match of matchesToBring.peek()) await bring(match).catch(() => {});
        await new Promise((waited) => setTimeout(waited, RETRY_MS));
      }
    }
    setTimeout(keepTrying);
    return () => {
      wanted = false;
    };
  });
}
