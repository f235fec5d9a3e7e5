import { computed, signal } from "@preact/signals";
import { erase, type Stored, stored, storedNames } from "./stored";

export const LONGEST_NAME = 40;
export const PICTURES = ["boat", "fish", "lighthouse", "starfish", "anchor", "turtle", "ring", "duck"] as const;

/** One of the people who share this browser. */
export interface Profile {
  id: string;
  /** Empty until they give one. */
  name: string;
  picture: (typeof PICTURES)[number];
  simple: boolean;
}

/** The first player's things are kept under their bare names, where a browser without players has them. */
export const FIRST = "first";
export const folder = (id: string) => (id === FIRST ? "" : `player.${id}.`);
const isFirsts = (name: string) => !/^players?(\.|$)/.test(name);

/** The stored name of everything that is a player's. */
const storedKeysOf = (id: string) =>
  storedNames().filter((name) => (id === FIRST ? isFirsts(name) : name.startsWith(folder(id))));

const founder: Profile = { id: FIRST, name: "", picture: "boat", simple: storedKeysOf(FIRST).length === 0 };
const everyone = stored<Profile[]>("players", [founder]);

/** There is always someone, whatever has become of the list. */
function sound(all: Profile[]): Profile[] {
  const whole = all.filter((it) => typeof it?.id === "string" && typeof it.name === "string");
  return whole.length ? whole : [founder];
}

export const players = computed(() => sound(everyone.value));

/** Who a new tab starts with. From then on each tab has its own player, which a reload keeps. */
const latest = stored("players.latest", FIRST);
const TAB_KEY = "omba.v1.player";

function tabsPlayer(chosen?: string): string {
  try {
    const id = chosen ?? sessionStorage.getItem(TAB_KEY) ?? latest.value;
    sessionStorage.setItem(TAB_KEY, id);
    return id;
  } catch {
    return chosen ?? latest.value;
  }
}

const chosen = signal(latest.value);

/** For when storage has been opened. After their first game, a newcomer would look like someone used to the full view. */
export function openPlayers(): void {
  if (!storedNames().includes("players")) everyone.update((all) => all);
  chosen.value = tabsPlayer();
}

/** Who is playing in this tab. */
export const player = computed(
  () => (players.value.find(({ id }) => id === chosen.value) ?? players.value[0]) as Profile,
);

export function choosePlayer(id: string): void {
  chosen.value = tabsPlayer(id);
  latest.update(() => id);
}

export const newPlayerId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function addPlayer(looks: Pick<Profile, "name" | "picture">, id = newPlayerId()): string {
  everyone.update((all) => [...sound(all), { id, ...looks, simple: true }]);
  return id;
}

export const changePlayer = (id: string, changes: Partial<Omit<Profile, "id">>) =>
  everyone.update((all) => sound(all).map((it) => (it.id === id ? { ...it, ...changes } : it)));

/** What else to do when a player is removed, for things that are kept elsewhere. */
export const onRemoval = new Set<(id: string) => unknown>();

export function removePlayer(id: string): void {
  everyone.update((all) => sound(all).filter((it) => it.id !== id));
  storedKeysOf(id).forEach(erase);
  for (const listener of onRemoval) listener(id);
}

/** Like `stored`, but each player has their own. It is the current player's, and `of` gives another's. */
export function personal<T>(name: string, initial: T): Stored<T> & { of(id: string): Stored<T> } {
  const opened = new Map<string, Stored<T>>();
  function of(id: string) {
    const theirs = opened.get(id) ?? stored(folder(id) + name, initial);
    opened.set(id, theirs);
    return theirs;
  }
  return {
    of,
    get value() {
      return of(player.value.id).value;
    },
    update: (change) => of(player.peek().id).update(change),
  };
}
