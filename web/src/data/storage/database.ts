import { signal } from "@preact/signals";
import { type DBSchema, type IDBPTransaction, openDB } from "idb";
import { Refusal } from "../api/client";
import type { Problem, Row } from "../api/types";
import type { Match } from "./match";

/** Names of numbers that add up across games. Only Python knows what they mean. */
export type Sums = Record<string, number>;

/** A match, with what the indexes find it by. */
export interface Entry {
  match: Match;
  tables: string[];
  /** For each list that one of its games is in: the player, the outcome, the opponent, the date and the game. */
  lists: IDBValidKey[];
  /** 1 if it has a token. */
  held?: 1;
  /** Its date, for as long as the coach has work to do on it. */
  waiting?: number;
}

type Key = [player: string, name: string];

interface Schema extends DBSchema {
  /** By player and first game. */
  matches: { key: Key; value: Entry; indexes: { tables: string; lists: IDBValidKey; held: 1; waiting: number } };
  /** The tables that Python plays in this browser. */
  tables: { key: string; value: Row };
  /** A cache of the sums of the games' assessments, by player and day. The day "" has the sums of all. */
  totals: { key: Key; value: Sums };
  /** The latest write to each key of localStorage. */
  journal: { key: string; value: { key: string; text: string | null; stamp: number } };
}

export const NAME = "omba.v2";
const STORES = ["matches", "tables", "totals", "journal"] as const;
const RETRIES_MS = [50, 250];
export type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

export function storageWorks(): boolean {
  try {
    localStorage.setItem("omba.v1.probe", "");
    localStorage.removeItem("omba.v1.probe");
    return true;
  } catch {
    return false;
  }
}

/** Whether storage is refused or full, so that the player must be warned. */
export const storageFails = signal(!storageWorks());

/** Whether the browser refuses IndexedDB, so that this tab's matches last only as long as it does. */
export const inMemory = signal(false);

const open = async () =>
  openDB<Schema>(NAME, 1, {
    upgrade(database) {
      const matches = database.createObjectStore("matches");
      matches.createIndex("tables", "tables", { multiEntry: true });
      matches.createIndex("lists", "lists", { multiEntry: true });
      matches.createIndex("held", "held");
      matches.createIndex("waiting", "waiting");
      database.createObjectStore("tables", { keyPath: "id" });
      database.createObjectStore("totals");
      database.createObjectStore("journal", { keyPath: "key" });
    },
    // A later version must not wait for this tab.
    blocking: (_current, _wanted, event) => (event.target as IDBDatabase).close(),
  });

const openPatiently = () =>
  RETRIES_MS.reduce(
    (attempt, ms) => attempt.catch(() => new Promise((waited) => setTimeout(waited, ms)).then(open)),
    open(),
  );

async function openInMemory() {
  await import("fake-indexeddb/auto");
  inMemory.value = storageFails.value = true;
  return open();
}

let connection = openPatiently().catch(openInMemory);

/** Safari freezes a page that it keeps for Back, and a frozen transaction would block those of every other page. */
const running = new Set<Transaction>();
let shown: Promise<unknown> | undefined;
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  shown = new Promise((again) => addEventListener("pageshow", again, { once: true }));
  running.forEach(abort);
  running.clear();
});

function abort(stores: Transaction): void {
  try {
    stores.abort();
  } catch {
    // It has ended already.
  }
}

async function begin(mode: IDBTransactionMode): Promise<Transaction> {
  const used = connection;
  async function start() {
    const database = await connection;
    await shown;
    return database.transaction(STORES, mode as "readwrite", { durability: "strict" });
  }
  // Safari closes the connections of a tab that has slept.
  return start().catch(() => {
    if (connection === used) connection = openPatiently();
    return start();
  });
}

/** A failure of storage, which may be transient. */
export class StorageFailure extends Refusal {
  constructor(readonly reason: unknown) {
    super({ code: "stopped" } as Problem);
  }

  get isFull(): boolean {
    return ["QuotaExceededError", "AbortError"].includes((this.reason as Error)?.name);
  }
}

/** Runs the work in one transaction, which is on disk by the time it resolves. */
export async function transact<T>(mode: IDBTransactionMode, work: (stores: Transaction) => Promise<T>): Promise<T> {
  const stores = await begin(mode).catch(fail);
  running.add(stores);
  try {
    const working = work(stores);
    working.catch(() => abort(stores));
    return (await Promise.all([working, stores.done]))[0];
  } catch (error) {
    return fail(running.has(stores) ? error : "The page was left.");
  } finally {
    running.delete(stores);
  }
}

function fail(reason: unknown): never {
  const failure = new StorageFailure(reason);
  if (failure.isFull) storageFails.value = true;
  throw failure;
}

/** Every key that begins with these parts. */
export const under = (...parts: string[]) => IDBKeyRange.bound(parts, [...parts, []]);
