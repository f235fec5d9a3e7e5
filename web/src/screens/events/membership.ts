import type { Address } from "../../data/api/address";
import { root } from "../../data/api/client";
import type { OmbaEvent } from "../../data/api/events";
import { leaveEventMatches } from "../../data/storage/eventMatches";
import { forgetVisits } from "../../data/storage/historyState";
import { heldMatch } from "../../data/storage/matches";
import { events, forgetEvent, type KeptEvent, keepEvent, leftEvents } from "../../data/storage/values/events";
import { player } from "../../data/storage/values/players";
import { guestName } from "../../shared/invite/JoinForm";
import { attend } from "./attendance";

/** Whether an address is the place's event, or one of the current player's games there. */
export const belongsToPlace = (address: Address | undefined, { id, token }: KeptEvent) =>
  address?.kind === "table" ? heldMatch(address.id)?.token === token : address?.id === id;

export const pupilAt = (event: OmbaEvent, place: KeptEvent) =>
  event.players.find(({ id }) => id === place.player)?.name;

/** Takes a pupil's place off this device. It goes last, so that it is still asked about if this is cut off. */
export async function leavePlace({ id, token }: KeptEvent, { keepResults }: { keepResults: boolean }): Promise<void> {
  const owner = player.value.id;
  await leaveEventMatches(owner, id, token, { keepResults });
  if (keepResults) leftEvents.of(owner).update((ids) => [...new Set(ids).add(id)]);
  forgetEvent(id, owner);
}

/** Someone else has the device. A player with a name is a person, and keeps their results. */
export async function dismissPupil(place: KeptEvent): Promise<void> {
  await leavePlace(place, { keepResults: Boolean(player.value.name) });
  guestName.update(() => "");
  forgetVisits();
}

/** A namesake's number holds for one event only. */
const givenName = (name: string) => name.replace(/ \(\d+\)$/, "").toLowerCase();

/** Keeps a place that was taken just now, instead of those of pupils with other names. */
export async function takePlace(event: OmbaEvent, token: string, entrant: string | null): Promise<void> {
  const place: KeptEvent = { id: event.id, token, name: event.name, player: entrant, home: root };
  const pupil = pupilAt(event, place);
  const isAnother = (it: KeptEvent) =>
    it.id === event.id ? it.player !== entrant : pupil && it.pupil && givenName(it.pupil) !== givenName(pupil);
  for (const other of events.value.filter((it) => it.player && isAnother(it))) await dismissPupil(other);
  attend(place);
  await keepEvent({ ...place, pupil });
}
