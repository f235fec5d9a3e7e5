/** Matches that leave this browser, and those that come into it: from a file, a server or an earlier version. */

import type { Row } from "../api/types";
import { transact, under } from "./database";
import { BROWSER, type Copy, type Game, gameIn, lastGame, type Match, withGame } from "./match";
import { Batch, counts, keepStars, write } from "./matchStore";
import { entryFor, merge, withTables } from "./merge";

const idsOf = ({ games }: Match) => games.map(({ id }) => id);

export async function copyOf(batch: Batch, match: Match): Promise<Copy & { tables: Row[] }> {
  const tables = await batch.tablesOf(match);
  return { ...withTables(match, tables), tables };
}

/** All of a player's matches. Of deleted games, only those that a match still needs. */
export const exportMatches = (player: string): Promise<Copy[]> =>
  transact("readonly", async (stores) => {
    const entries = await stores.objectStore("matches").getAll(under(player));
    const kept = entries.filter(({ held, lists }) => held || lists.length);
    return Promise.all(kept.map(({ match }) => copyOf(new Batch(stores), match)));
  });

/** Stores the tables of the games that go on. A match whose last table is nowhere can't be played, only looked at. */
async function withItsTables(batch: Batch, match: Match, own: Row[], offered: Row[]): Promise<Match> {
  if (match.home !== BROWSER || !match.token) return match;
  let stored = match;
  for (const [at, game] of match.games.entries()) {
    const old = own.find(({ id }) => id === game.id);
    const next = match.games[at + 1];
    const fits = (row: Row) => row.id === game.id && row.turns === game.turns && (!next || row.rematch === next.id);
    const [row] = [...own, ...offered].filter(fits).sort((a, b) => b.version - a.version);
    if (!row && !next) return { ...match, token: undefined };
    if (!row || row === old) continue;
    // Open tabs take a table only at a higher version.
    const version = Math.max(row.version, (old?.version ?? 0) + 1);
    await batch.putTable({ ...row, version });
    stored = withGame(stored, game.id, () => ({ version }));
  }
  return stored;
}

/** Merges a copy into its player's match, and brings those who share it to the same turns. Says how many games are new. */
export async function importCopy(batch: Batch, { tables = [], ...given }: Copy): Promise<number> {
  const copy = withTables(given, tables);
  const found = await batch.matchesWith(idsOf(copy));
  const olds = found.filter(({ player, token }) => player === copy.player || (token && token === copy.token));
  const own = await Promise.all(olds.map((old) => copyOf(batch, old)));
  const copies = own.map(({ tables: _, ...match }): Match => match);
  const merged = copies.reduce(merge, copy);
  const ownTables = own.flatMap((it) => it.tables);
  const shared = await withItsTables(batch, merged, ownTables, tables);
  const owners = new Set([copy, ...olds].map((it) => it.player));
  let added = 0;
  for (const player of owners) {
    const isTheirs = (it: Match) => it.player === player;
    const [theirs, stored] = [[copy, ...copies].filter(isTheirs), olds.filter(isTheirs)];
    const match = owners.size > 1 ? entryFor(shared, theirs.reduce(merge)) : shared;
    for (const it of theirs) if (match.setAside.some(({ id }) => id === lastGame(it).id)) keepStars(it);
    await batch.replace(stored, match);
    const isNew = (game: Game) => counts(game) && !stored.some((old) => counts(gameIn(old, game.id)));
    if (player === copy.player) added = match.games.filter(isNew).length;
  }
  return added;
}

/** All of the copies or none. Says how many finished games are new. */
export const importMatches = (copies: Copy[], onProgress?: (done: number) => void) =>
  write(async (batch) => {
    let added = 0;
    for (const [at, copy] of copies.entries()) {
      added += await importCopy(batch, copy);
      onProgress?.(at + 1);
    }
    return added;
  });
