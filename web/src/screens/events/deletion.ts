/** Notices that an event has been deleted, for every player of this device. */

import { navigate } from "wouter-preact/use-hash-location";
import { readAddress } from "../../data/api/address";
import { hasServer, type Refusal, root } from "../../data/api/client";
import { fetchEvent, fetchEventTables, whoAt } from "../../data/api/events";
import { permanent } from "../../data/api/failures";
import { anonymiseEventMatches, guessEventTables, noteEventGames } from "../../data/storage/eventNames";
import { amendEvent, events, type KeptEvent, leftEvents } from "../../data/storage/values/events";
import { player, players } from "../../data/storage/values/players";
import { belongsToPlace, pupilAt } from "./membership";

const CHECK_AGAIN_MS = 5 * 60_000;

/**
 * A place from a restored file may be another server's, and only that server can say that its event is deleted.
 * Where its server is unknown, a host's place is spared: it brings no names, and nobody can give it back.
 */
const isFromHere = ({ home, player }: KeptEvent) => (home ? home === root : Boolean(player));

/** Marks a pupil's games of an event that this browser hasn't found at its server since version 0.1. */
async function noteOldGames(owner: string, place: KeptEvent): Promise<void> {
  if (place.home || !place.player) return;
  const tables = await fetchEventTables(place.id, place.token).catch((refusal: Refusal) =>
    permanent(refusal) ? guessEventTables(owner, place) : Promise.reject(refusal),
  );
  await noteEventGames(owner, place.id, tables);
}

/** Takes a deleted event's cards and its other pupils' names off this device. */
export async function noteDeletion(owner: string, place: KeptEvent): Promise<void> {
  const { id, token } = place;
  amendEvent(id, { gone: "deleted", pupil: undefined }, owner);
  if (!isFromHere(place)) return;
  const shown = readAddress(location.hash.slice(1));
  if (owner === player.value.id && belongsToPlace(shown, place)) navigate(`/event/${id}`, { replace: true });
  await noteOldGames(owner, place);
  await anonymiseEventMatches(owner, id, token);
  amendEvent(id, { anonymised: true }, owner);
}

/** Whether this server has an event. It fails if the server doesn't say. */
const exists = (id: string, token: string) =>
  whoAt(id, token).then(
    () => true,
    (refusal: Refusal) => {
      if (refusal.code !== "no_table" && refusal.code !== "bad_token") throw refusal;
      return refusal.code === "bad_token";
    },
  );

export async function checkPlace(owner: string, place: KeptEvent): Promise<void> {
  const { id, token } = place;
  if (!(await exists(id, token))) return isFromHere(place) ? noteDeletion(owner, place) : undefined;
  await noteOldGames(owner, place);
  if (place.home !== root) amendEvent(id, { home: root }, owner);
  if (place.player && !place.pupil) amendEvent(id, { pupil: pupilAt(await fetchEvent(id, token), place) }, owner);
}

async function checkLeft(owner: string, id: string): Promise<void> {
  if (await exists(id, "")) return;
  await anonymiseEventMatches(owner, id, "");
  leftEvents.of(owner).update((ids) => ids.filter((it) => it !== id));
}

/** Asks after every player's events whenever the page connects, and from time to time. A failure waits for the next round. */
export function checkEvents(): void {
  function round() {
    if (document.hidden || !hasServer) return;
    for (const { id: owner } of players.value) {
      for (const place of events.of(owner).value) if (!place.anonymised) checkPlace(owner, place).catch(() => {});
      for (const id of leftEvents.of(owner).value) checkLeft(owner, id).catch(() => {});
    }
  }
  addEventListener("online", round);
  document.addEventListener("visibilitychange", round);
  setInterval(round, CHECK_AGAIN_MS);
  round();
}
