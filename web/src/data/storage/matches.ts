/** The matches that this browser's players have a seat in, and what a player can do to them. */

import { computed, signal } from "@preact/signals";
import { root } from "../api/client";
import { importCopy, importMatches } from "./copies";
import { storageFails, under } from "./database";
import { type Game, gameIn, lastGame, type Match, type Own, unknownGame, withGame } from "./match";
import { storedMatches, write } from "./matchStore";
import { player, players } from "./values/players";

/** Changes that storage has refused. They last as long as the tab, and are written as soon as it takes them. */
const unsaved = signal<Match[]>([]);

const isSame = (a: Match, b: Match) => a.player === b.player && a.games.some(({ id }) => gameIn(b, id));

/** Every player's matches that have a token, the latest first. */
export const heldMatches = computed(() =>
  [...unsaved.value, ...storedMatches.value.filter((it) => !unsaved.value.some((other) => isSame(it, other)))].sort(
    (a, b) => dateOf(b) - dateOf(a),
  ),
);

const dateOf = ({ games }: Match) => Math.max(...games.map(({ date }) => date));

export const matchesOf = (owner = player.value.id) => heldMatches.value.filter((it) => it.player === owner);

/** The player's match that has this table. */
export const heldMatch = (id: string, owner = player.value.id) => matchesOf(owner).find((it) => gameIn(it, id));

export const heldGame = (id: string, owner = player.value.id) => gameIn(heldMatch(id, owner), id);

/** The players who have a place at a table, or who hold one token of it. */
export const holdersOf = (id: string, token?: string) =>
  players.value.filter((it) => {
    const match = heldMatch(id, it.id);
    return match && !match.unseated && match.token === (token ?? match.token);
  });

/** The current player, and those who hold the same token of this table. */
export const sharersOf = (id: string) => (heldMatch(id) ? holdersOf(id, heldMatch(id)?.token) : []);

export async function saveUnsaved(): Promise<void> {
  const matches = unsaved.peek();
  if (!matches.length) return;
  await importMatches(matches);
  unsaved.value = unsaved.peek().filter((it) => !matches.includes(it));
}

/** Changes the player's match that has this table, or makes one. It resolves once that is on disk, or has failed. */
export async function amendMatch(
  owner: string,
  id: string,
  change: (match: Match | undefined) => Match | undefined,
): Promise<void> {
  try {
    await saveUnsaved();
    await write(async (batch) => {
      const old = (await batch.matchesWith([id])).find((it) => it.player === owner);
      const match = change(old);
      if (!match || match === old) return;
      await batch.replace(old ? [old] : [], match);
      // A game that it has gained may be one that the player has come to by a link.
      if (old && match.games.length > old.games.length) await importCopy(batch, match);
    });
  } catch {
    const old = heldMatch(id, owner);
    const match = change(old);
    if (!match || match === old) return;
    unsaved.value = [match, ...unsaved.peek().filter((it) => !isSame(it, match))];
    if (match.token !== old?.token) storageFails.value = true;
  }
}

async function amendGame(owner: string | undefined, id: string, change: (game: Game) => Partial<Game>) {
  if (owner) await amendMatch(owner, id, (match) => (match?.token ? withGame(match, id, change) : match));
}

/** Gives the player a token for this table. */
export async function keepToken(
  id: string,
  token: string,
  {
    seen = 0,
    owner = player.value.id,
    home = root,
    awaitsPython,
    own,
  }: Partial<Match> & { seen?: number; owner?: string; own?: Own } = {},
): Promise<void> {
  const games = [{ ...unknownGame(id), seen, own, date: Date.now() }];
  await amendMatch(owner, id, (old) => ({
    player: owner,
    games,
    setAside: [],
    awaitsPython,
    ...(old && own ? withGame(old, id, () => ({ own })) : old),
    home,
    token,
    unseated: undefined,
  }));
}

export const markSeen = (id: string, seen: number, resultSeen: boolean) =>
  Promise.all(sharersOf(id).map((it) => amendGame(it.id, id, () => ({ seen, resultSeen }))));

/** Help that comes after a second look changes nothing: the first choice was made without it. */
export const markHelped = (owner: string | undefined, id: string, turn: number) =>
  amendGame(owner, id, ({ helped, firstChoices }) =>
    firstChoices[turn] ? {} : { helped: [...new Set(helped).add(turn)].sort((a, b) => a - b) },
  );

export const noteFirstChoice = (owner: string | undefined, id: string, turn: number, move: string) =>
  amendGame(owner, id, ({ helped, firstChoices }) =>
    helped.includes(turn) ? {} : { firstChoices: { [turn]: move, ...firstChoices } },
  );

/** After an undo or a corrected face, those turns are other decisions. */
export function forgetChoicesFrom(id: string, turn: number): void {
  for (const { id: owner } of sharersOf(id)) {
    const noted = Object.entries(heldGame(id, owner)?.firstChoices ?? {});
    const earlier = noted.filter(([index]) => Number(index) < turn);
    if (earlier.length < noted.length) amendGame(owner, id, () => ({ firstChoices: Object.fromEntries(earlier) }));
  }
}

/** Gives up a match's token, and with it the tables in this browser. Its results stay. */
export const released = (match: Match): Match => ({ ...match, token: undefined, unseated: undefined });

export const releaseMatch = (match: Match) =>
  amendMatch(match.player, lastGame(match).id, (stored) => stored && released(stored));

/** Changes each of a player's matches, or with `undefined` removes it. */
export const amendAll = (owner: string, change: (match: Match) => Match | undefined) =>
  write(async (batch) => {
    for (const { match } of await batch.stores.objectStore("matches").getAll(under(owner))) {
      const changed = change(match);
      if (changed !== match) await batch.replace([match], changed);
    }
  });
