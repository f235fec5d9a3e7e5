/** A player's finished games and their totals, as they follow from the matches. */

import type { Assessment } from "../api/types";
import { type Sums, type Transaction, transact, under } from "./database";
import { assessedBy, type Game, gameIn, isOver, isShared, lastGame, type Match, withGame } from "./match";
import { amendAll, amendMatch, released } from "./matches";
import { Batch, counts, listedGames } from "./matchStore";

const PAGE = 20;

export interface Filter {
  result?: string;
  /** A rival, or "people". */
  against?: string;
}

export type Listed = ReturnType<typeof listedGames>[number];

const read = <T>(work: (stores: Transaction) => Promise<T>) => transact("readonly", work);

const firstPart = (name: string) => name.split("~")[0] as string;

/** By its name in the list. */
export const findGame = (player: string, name: string) =>
  read(async (stores) => {
    const matches = await new Batch(stores).matchesWith([firstPart(name)]);
    return matches.flatMap((it) => (it.player === player ? listedGames(it) : [])).find((it) => it.name === name);
  });

/** Every game that counts. */
export const allGames = (player: string) =>
  read(async (stores) => {
    const entries = await stores.objectStore("matches").getAll(under(player));
    return entries.flatMap(({ match }) => match.games.filter(counts));
  });

/** Each of these players' games in which another person played. The others aren't read. */
export const gamesWithPeople = (players: string[]) =>
  read((stores) => {
    const matches = stores.objectStore("matches");
    const reading = players.map(async (player): Promise<[string, Game[]]> => {
      const keys = await matches.index("lists").getAllKeys(under(player, "", "people"));
      const firstGames = [...new Set(keys.map(([, id]) => id))];
      const entries = await Promise.all(firstGames.map((id) => matches.get([player, id])));
      return [player, entries.flatMap((entry) => entry?.match.games.filter(counts) ?? [])];
    });
    return Promise.all(reading);
  });

/** One page of a player's games, the latest first. Pages count from 0. */
export const gamesOf = (player: string, { result = "", against = "" }: Filter = {}, page = 0) =>
  read(async (stores) => {
    const list = stores.objectStore("matches").index("lists");
    let cursor = await list.openCursor(under(player, result, against), "prev");
    if (page) cursor = (await cursor?.advance(page * PAGE)) ?? null;
    const games: Listed[] = [];
    for (; cursor && games.length < PAGE; cursor = await cursor.continue()) {
      const name = (cursor.key as string[]).at(-1);
      games.push(...listedGames(cursor.value.match).filter((it) => it.name === name));
    }
    return { games, more: Boolean(cursor) };
  });

/** The sums of a player's assessments, in all and by day (as 2026-12-31, the earliest first). No game is read. */
export const totalsOf = (player: string) =>
  read(async (stores) => {
    const totals = stores.objectStore("totals");
    const [keys, sums] = await Promise.all([totals.getAllKeys(under(player)), totals.getAll(under(player))]);
    const { "": overall = {}, ...days } = Object.fromEntries(keys.map(([, day], at) => [day, sums[at] as Sums]));
    return { overall, days };
  });

/** The latest match of any player that the coach has work to do on, but for those to skip. */
export const nextWaiting = (skips: (match: Match) => boolean) =>
  read(async (stores) => {
    let cursor = await stores.objectStore("matches").index("waiting").openCursor(null, "prev");
    while (cursor && skips(cursor.value.match)) cursor = await cursor.continue();
    return cursor?.value.match;
  });

/** Counts an assessment, unless its game has been corrected meanwhile. */
export const putAssessment = (player: string, game: Game, assessment: Assessment) =>
  amendMatch(player, game.id, (match) => {
    const now = gameIn(match, game.id);
    if (!match || !now || assessedBy(now) !== assessedBy(game)) return match;
    return withGame(match, game.id, ({ result }) => ({ result: result && { ...result, assessment } }));
  });

/** A finished match leaves the first screen with its last game. Friends may want a rematch, so their token stays. */
function without(match: Match, isDeleted: (name: string) => boolean): Match {
  const doomed = listedGames(match).flatMap(({ name, game }) => (isDeleted(name) ? [game] : []));
  if (!doomed.length) return match;
  const rest: Match = {
    ...match,
    games: match.games.map((game) => (doomed.includes(game) ? { ...game, deleted: true } : game)),
    setAside: match.setAside.filter((game) => !doomed.includes(game)),
  };
  return isOver(rest) && lastGame(rest).deleted && !isShared(lastGame(rest)) ? released(rest) : rest;
}

export const deleteGame = (player: string, name: string) =>
  amendMatch(player, firstPart(name), (match) => match && without(match, (it) => it === name));

export const deleteAllGames = (player: string) => amendAll(player, (match) => without(match, () => true));
