/** Moves a match from this browser to the server, where other devices can reach it, or the other way. */

import { type Refusal, root } from "../api/client";
import { permanent } from "../api/failures";
import { adoptTable, giveUpTables, readRows, server } from "../api/server";
import type { Row } from "../api/types";
import { copyOf, importCopy } from "./copies";
import { NAME, transact } from "./database";
import { BROWSER, type Copy, gameIn, isShared, lastGame, type Match, unknownGame, withGame } from "./match";
import { amendMatch, heldMatch, holdersOf } from "./matches";
import { Batch, write } from "./matchStore";
import { isAhead, outcomeOf, withUpdate } from "./merge";

/** A first upload may find that an earlier one had stopped half way. */
const UPLOADS = 2;

/** The match as the server has it, if it does. */
async function serverCopy(copy: Copy): Promise<Match | undefined> {
  const { player, token = "", tables = [] } = copy;
  let match: Match = { player, token, home: root, games: [unknownGame(tables[0]?.id ?? "")], setAside: [] };
  while (!lastGame(match).version) {
    const [{ table, seats } = { seats: [] }] = await server.places([{ id: lastGame(match).id, token }]);
    if (!table) break;
    match = withGame(match, table.id, ({ own }) => ({ own: gameIn(copy, table.id)?.own ?? own }));
    const record = outcomeOf({ table, seats }, lastGame(match)) && (await server.record(table.id, token));
    match = withUpdate(match, { table, seats, record }, Date.now());
  }
  return match.games[0]?.version ? match : undefined;
}

/** The server takes a table that it has already only in place of the version that was compared. */
async function upload(copy: Copy, theirs: Match | undefined): Promise<void> {
  const last = theirs && lastGame(theirs);
  for (const row of copy.tables?.toReversed() ?? [])
    await adoptTable(row, copy.token, last?.id === row.id ? last.version : undefined);
}

const versions = (tables: { version: number }[]) => String(tables.map(({ version }) => version));

async function readCopy(batch: Batch, owner: string, id: string) {
  const match = (await batch.matchesWith([id])).find(({ player }) => player === owner);
  return match?.home === BROWSER && match.token ? copyOf(batch, match) : undefined;
}

/** One move at a time, in all tabs. Without HTTPS there are no locks, and no match comes from the server. */
const alone = <T>(work: () => Promise<T>) => navigator.locks?.request(`${NAME}.moving`, work) ?? work();

/** Whether the server's rows lack no turn of these games. */
const areCurrent = (rows: Row[] | undefined, { games }: Match): rows is Row[] =>
  games.every(({ id, turns, version }) =>
    rows?.some((row) => row.id === id && (row.turns === turns || row.version > version)),
  );

/**
 * The server deletes a match that a browser takes in, and a saved file can't wait for the network. So such a match
 * is stored with the server's rows, which this reads when they lack a turn.
 */
export async function readRowsIfDue(match: Match): Promise<Row[] | undefined> {
  const { token, home, games, awaitsPython, serverRows } = match;
  const mayBeTaken = home === root && (awaitsPython || serverRows) && !games.some(isShared);
  if (!token || !mayBeTaken || areCurrent(serverRows, match)) return undefined;
  return readRows(games.map(({ id }) => ({ id, token }))).catch((refusal: Refusal) =>
    permanent(refusal) ? undefined : Promise.reject(refusal),
  );
}

export const withRows = (match: Match, serverRows: Row[] | undefined): Match =>
  areCurrent(serverRows, match) ? { ...match, serverRows } : match;

/** For when the server has no such table: its rows become this browser's, unless the match was played on since. */
export const takeOver = (owner: string, id: string) =>
  write(async (batch) => {
    const found = await batch.matchesWith([id]);
    const { serverRows: tables, ...match } = found.find(({ player }) => player === owner) ?? ({} as Match);
    if (!match.token || !areCurrent(tables, match)) return;
    // With this mark, the server's copy gives way in the merge.
    for (const old of found.filter(({ token }) => token === match.token))
      await batch.replace([old], { ...old, awaitsPython: true });
    await importCopy(batch, { ...match, home: BROWSER, awaitsPython: undefined, tables });
  });

/** Finds out whether the server has given a match up, where its answer has yet to come or was lost. */
export async function finishMove(owner: string, id: string): Promise<void> {
  const { token, serverRows } = heldMatch(id, owner) ?? {};
  if (!token || !serverRows) return;
  const [place] = await server.places([{ id, token }]);
  if (!place?.table) await takeOver(owner, id);
}

/** The server stays the match's home until it has deleted the very versions that are stored here. */
export const moveToBrowser = (owner: string, id: string) =>
  alone(async () => {
    const { token, games = [], awaitsPython } = heldMatch(id, owner) ?? {};
    if (!token || !awaitsPython) return;
    const held = games.map(({ id, version }) => ({ id, token, version }));
    const serverRows = await readRows(held);
    // Unlike `amendMatch`, this fails unless the rows are on disk.
    const isStored = await write(async (batch) => {
      const match = (await batch.matchesWith([id])).find(({ player }) => player === owner);
      if (!match?.awaitsPython || versions(match.games) !== versions(serverRows)) return false;
      await batch.replace([match], { ...match, serverRows });
      return true;
    });
    if (!isStored) return;
    await giveUpTables(serverRows.map(({ id, version }) => ({ id, token, version })));
    await takeOver(owner, id);
  });

/** For all who share the match, since any of them would bring it in. */
export async function leaveOnServer(owner: string, id: string): Promise<void> {
  for (const holder of holdersOf(id, heldMatch(id, owner)?.token))
    await amendMatch(holder.id, id, (match) => (match?.awaitsPython ? { ...match, awaitsPython: undefined } : match));
}

/** The match stays here until the server has its latest turn, or a copy of its own that goes on instead. */
export async function moveToServer(owner: string, id: string): Promise<void> {
  await alone(() => finishMove(owner, id).then(() => leaveOnServer(owner, id)));
  // If an answer is lost, the next sync finds the server's copy.
  await amendMatch(owner, id, (match) => (match?.home === BROWSER ? { ...match, copied: true } : match));
  while (true) {
    const copy = await transact("readonly", (stores) => readCopy(new Batch(stores), owner, id));
    if (!copy?.tables.length) return;
    const next = copy.tables.at(-1)?.rematch;
    if (next && heldMatch(next, owner) && !copy.games.some((game) => game.id === next)) await moveToServer(owner, next);

    let theirs = await serverCopy(copy);
    for (let count = 0; count < UPLOADS && (!theirs || isAhead(copy, theirs)); count++) {
      await upload(copy, theirs);
      theirs = await serverCopy(copy);
    }
    const moved = await write(async (batch) => {
      const now = await readCopy(batch, owner, id);
      if (now && versions(now.tables) !== versions(copy.tables)) return false;
      if (theirs) await importCopy(batch, theirs);
      return true;
    });
    if (moved) return;
  }
}
