import { personal, players } from "./players";

/** A place at an event. */
export interface KeptEvent {
  id: string;
  token: string;
  name: string;
  /** Null for the host. */
  player: string | null;
  /** The last table that this browser was taken to. */
  table?: string;
  /** When this browser saw it finish, in milliseconds. */
  finishedAt?: number;
  gone?: "removed" | "deleted" | "moved";
}

/** The player's events, the latest first. */
export const events = personal<KeptEvent[]>("events", []);

export const keptEvent = (id: string) => events.value.find((event) => event.id === id);

/** The players who have a place at an event, or who hold one token of it. */
export const keepersOfEvent = (id: string, token?: string) =>
  players.value.filter((it) =>
    events.of(it.id).value.some((event) => event.id === id && !event.gone && event.token === (token ?? event.token)),
  );

export const keepEvent = (event: KeptEvent) =>
  events.update((old) => [event, ...old.filter(({ id }) => id !== event.id)]);

export const amendEvent = (id: string, changes: Partial<KeptEvent>) =>
  events.update((old) => old.map((event) => (event.id === id ? { ...event, ...changes } : event)));

export const forgetEvent = (id: string) => events.update((old) => old.filter((event) => event.id !== id));
