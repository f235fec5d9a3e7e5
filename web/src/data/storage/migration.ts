/**
 * Takes over the games of Omba 0.1: a list for each player in localStorage, and two databases. They are merged in one
 * transaction, so a migration that is cut off starts again and doubles nothing. A tab of 0.1 may still be playing, so
 * its lists and tables stay until they have been still for a day, and are merged again whenever they change.
 */

import { openDB } from "idb";
import type { Row } from "../api/types";
import { importMatches } from "./copies";
import { inMemory } from "./database";
import { folder, players } from "./values/players";
import { erase, readStored, writeStored } from "./values/stored";
import { type FinishedGame, fromFinished, fromListed, type ListedGame } from "./version1";

const ARCHIVE = "omba.v1.archive";
const TABLES = "omba.v1.tables";
const MARK = "players.migrated";
const DAY_MS = 86_400_000;

/** Opening would make a database that isn't there, so that upgrade is aborted. */
const openOld = (name: string) =>
  openDB(name, 1, {
    upgrade(_database, _from, _to, transaction) {
      transaction.done.catch(() => {});
      transaction.abort();
    },
  }).catch((error) => (error.name === "AbortError" ? undefined : Promise.reject(error)));

const listName = (player: string) => `${folder(player)}games`;

function oldLists(): [string, ListedGame[]][] {
  const lists = players.peek().map(({ id }): [string, unknown] => [id, readStored(listName(id))]);
  return lists.flatMap(([id, list]) => (Array.isArray(list) ? [[id, list.filter((it) => it?.id && it.token)]] : []));
}

async function mergeOld(lists: [string, ListedGame[]][]): Promise<void> {
  const [archive, tables] = await Promise.all([openOld(ARCHIVE), openOld(TABLES)]);
  try {
    const rows: Row[] = (await tables?.getAll("tables")) ?? [];
    const finished: { game: FinishedGame & { player: string } }[] = (await archive?.getAll("games")) ?? [];
    const removed = ((await archive?.getAllKeys("removed")) ?? []) as string[][];
    const deleted = (player: string) => removed.flatMap(([owner, id = ""]) => (owner === player ? [id] : []));
    await importMatches([
      ...finished.map(({ game }) => fromFinished(game.player, game)),
      ...lists.flatMap(([player, list]) => list.map((game) => fromListed(player, game, rows, deleted(player)))),
    ]);
    const removing = archive?.transaction("games", "readwrite");
    await Promise.all([removing?.done, ...finished.map(({ game }) => removing?.store.delete([game.player, game.id]))]);
  } finally {
    archive?.close();
    tables?.close();
  }
}

const withoutTokens = (lists: unknown) => JSON.stringify(lists, (key, value) => (key === "token" ? undefined : value));

async function migrateOnce(): Promise<void> {
  const lists = oldLists();
  const mark = readStored(MARK) as { lists: string; at: number } | undefined;
  const merged: unknown[] = JSON.parse(mark?.lists ?? "[]");
  const changed = lists.filter((it) => !merged.some((other) => JSON.stringify(other) === withoutTokens(it)));
  if (!mark || changed.length) {
    await mergeOld(changed);
    if (!inMemory.peek()) await writeStored(MARK, { lists: withoutTokens(lists), at: Date.now() });
  } else if (merged.length && Date.now() - mark.at > DAY_MS && !inMemory.peek()) {
    await mergeOld([]);
    for (const [player] of lists) await erase(listName(player));
    for (const name of [ARCHIVE, TABLES]) indexedDB.deleteDatabase(name);
    await writeStored(MARK, { lists: "[]", at: Date.now() });
  }
}

let running = Promise.resolve();

export function migrate(): Promise<void> {
  running = running.catch(() => {}).then(migrateOnce);
  return running;
}

export const migrateOnChange = (listener: () => void) =>
  addEventListener("storage", ({ key }) => key?.endsWith(".games") && listener());
