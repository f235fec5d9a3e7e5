import { personal, player, players } from "./players";

/** For so long after its end, an event may yet get another round. */
const EXTRA_ROUND_MS = 12 * 3600_000;

/** A place at an event. */
export interface KeptEvent {
  id: string;
  token: string;
  name: string;
  /** Null for the host. */
  player: string | null;
  /** That player's name in the event, as this browser last heard it. */
  pupil?: string;
  /** The address of the server at which this browser last found the event. */
  home?: string;
  /** The last table that this browser was taken to. */
  table?: string;
  /** When this browser saw it finish, in milliseconds. */
  finishedAt?: number;
  gone?: "removed" | "deleted" | "moved";
  /** The event is deleted, and its other players' names have gone from this browser. */
  anonymised?: boolean;
}

/** The player's events, the latest first. */
export const events = personal<KeptEvent[]>("events", []);

/** The ids of events in which the player has results but no place, until they are deleted. */
export const leftEvents = personal<string[]>("left-events", []);

export const pupilPlaces = () => events.value.filter((event) => event.player && !event.gone);

export const mayGoOn = ({ finishedAt }: KeptEvent) => !finishedAt || Date.now() - finishedAt < EXTRA_ROUND_MS;

export const keptEvent = (id: string) => events.value.find((event) => event.id === id);

/** The players who have a place at an event, or who hold one token of it. */
export const holdersOfEvent = (id: string, token?: string) =>
  players.value.filter((it) =>
    events.of(it.id).value.some((event) => event.id === id && !event.gone && event.token === (token ?? event.token)),
  );

export const keepEvent = (event: KeptEvent) =>
  events.update((old) => [event, ...old.filter(({ id }) => id !== event.id)]);

export const amendEvent = (id: string, changes: Partial<KeptEvent>, owner = player.peek().id) =>
  events.of(owner).update((old) => old.map((event) => (event.id === id ? { ...event, ...changes } : event)));

export const forgetEvent = (id: string, owner: string) =>
  events.of(owner).update((old) => old.filter((event) => event.id !== id));
