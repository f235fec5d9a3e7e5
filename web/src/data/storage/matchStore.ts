/** Every write of a match goes through here, which keeps the indexes, totals, tables and stars in step with it. */

import { signal } from "@preact/signals";
import type { Row } from "../api/types";
import { rivalOf } from "../rivals";
import { type Entry, NAME, type Sums, type Transaction, transact } from "./database";
import {
  awaitsJudging,
  BROWSER,
  type Game,
  isCorrectable,
  lastGame,
  type Match,
  seatIn,
  starsEarned,
  unknownGame,
} from "./match";
import { announceTable } from "./tableStore";
import { award } from "./values/stars";

/** The rounding error that may remain in a sum after all its parts are subtracted. */
const ROUNDING = 1e-9;

/** Every player's matches that have a token, as they are stored. */
export const storedMatches = signal<Match[]>([]);

/** Goes up whenever any tab changes a match. */
export const matchChanges = signal(0);

/** Whether a copy of a game has been set aside, and the player has yet to read that. */
export const wasSetAside = signal(false);

const channel = new BroadcastChannel(`${NAME}.matches`);
channel.onmessage = () => loadMatches().catch(() => {});

function show(matches: Match[]): void {
  storedMatches.value = matches;
  matchChanges.value++;
}

export async function readHeld(): Promise<Match[]> {
  const held = await transact("readonly", (stores) => stores.objectStore("matches").index("held").getAll());
  return held.map(({ match }) => match);
}

export const loadMatches = async () => show(await readHeld());

const keyOf = ({ player, games }: Match): [string, string] => [player, games[0]?.id as string];

export const counts = (game: Game | undefined) => Boolean(game?.result && !game.deleted);

export const awaitsAssessment = (game: Game) => counts(game) && Boolean(seatIn(game)) && !game.result?.assessment;

/** A game's name is its id. A copy that was set aside is named after its match's first game, and numbered. */
export const listedGames = ({ games, setAside }: Match) => [
  ...games.filter(counts).map((game) => ({ name: game.id, game, setAside: false })),
  ...setAside.map((game, at) => ({ name: `${games[0]?.id}~${at}`, game, setAside: true })),
];

function entryOf(match: Match): Entry {
  const lists = listedGames(match).flatMap(({ name, game, setAside }) => {
    const others = game.summary?.players.filter(({ seat }) => seat !== seatIn(game)) ?? [];
    const against = new Set(["", ...others.map(({ kind, level }) => (kind === "bot" && rivalOf(level)) || "people")]);
    const outcomes = setAside || !game.result ? [""] : ["", game.result.outcome];
    return outcomes.flatMap((outcome) => [...against].map((it) => [match.player, outcome, it, game.date, name]));
  });
  const waits = awaitsJudging(match) || match.games.some(awaitsAssessment);
  return {
    match,
    tables: match.games.map(({ id }) => id),
    lists,
    held: match.token ? 1 : undefined,
    waiting: waits ? lastGame(match).date : undefined,
  };
}

/** Of a match that can't go on, deleted games leave only their ids. With no game at all, nothing is left. */
function trimmed(match: Match): Match | undefined {
  if (match.token || awaitsJudging(match)) return match;
  const games = match.games.map((game) => (game.deleted ? { ...unknownGame(game.id), deleted: true } : game));
  return games.some(({ result, deleted }) => result || deleted) || match.setAside.length
    ? { ...match, games }
    : undefined;
}

/** Adds a match's stars to its player's. */
export function keepStars(match: Match): void {
  const stars = starsEarned(match);
  if (stars) award(match.player, stars.rival, stars.earned);
}

/** The changes of one transaction. */
export class Batch {
  readonly changedTables = new Set<string>();
  /** By key. A match that was deleted is undefined. */
  private readonly changedMatches = new Map<string, Match | undefined>();
  private readonly totals = new Map<string, Sums>();
  setAside = false;

  constructor(readonly stores: Transaction) {}

  /** The matches of any player that have one of these games. */
  async matchesWith(ids: string[]): Promise<Match[]> {
    const index = this.stores.objectStore("matches").index("tables");
    const entries = (await Promise.all(ids.map((id) => index.getAll(id)))).flat();
    return [...new Map(entries.map(({ match }) => [String(keyOf(match)), match])).values()];
  }

  async tablesOf(match: Match): Promise<Row[]> {
    if (match.home !== BROWSER || !match.token) return [];
    const rows = await Promise.all(match.games.map(({ id }) => this.stores.objectStore("tables").get(id)));
    return rows.filter((row) => row !== undefined);
  }

  async putTable(row: Row): Promise<void> {
    await this.stores.objectStore("tables").put(row);
    this.changedTables.add(row.id);
  }

  /** Puts one match, or none, in the place of others. */
  async replace(olds: Match[], match: Match | undefined): Promise<void> {
    const matches = this.stores.objectStore("matches");
    if (match && !isCorrectable(match)) keepStars(match);
    const kept = match && trimmed(match);
    for (const old of olds) this.count(old, -1);
    if (kept) this.count(kept, 1);
    for (const old of olds) await matches.delete(keyOf(old));
    if (kept) await matches.put(entryOf(kept), keyOf(kept));
    for (const old of olds) this.changedMatches.set(String(keyOf(old)), undefined);
    if (kept) this.changedMatches.set(String(keyOf(kept)), kept);
    const turnsAside = (it: Match) => it.setAside.map(({ turns }) => turns);
    if (olds.length && kept && turnsAside(kept).some((it) => !olds.flatMap(turnsAside).includes(it)))
      this.setAside = true;
    const needed = kept?.home === BROWSER && kept.token ? kept.games.map(({ id }) => id) : [];
    const owned = olds.flatMap(({ home, token, games }) => (home === BROWSER && token ? games : []));
    for (const { id } of owned) if (!needed.includes(id)) await this.dropTable(id);
  }

  /** The matches that have a token, given those that had one before these changes. */
  heldAfter(before: Match[]): Match[] {
    const changed = [...this.changedMatches.values()].flatMap((match) => (match?.token ? match : []));
    return [...before.filter((it) => !this.changedMatches.has(String(keyOf(it)))), ...changed];
  }

  private async dropTable(id: string): Promise<void> {
    if ((await this.matchesWith([id])).some(({ home, token }) => home === BROWSER && token)) return;
    await this.stores.objectStore("tables").delete(id);
    this.changedTables.add(id);
  }

  private count({ player, games }: Match, sign: 1 | -1): void {
    for (const { result } of games.filter(counts))
      for (const day of result?.assessment ? ["", result.day] : []) {
        const key = JSON.stringify([player, day]);
        this.totals.set(key, added(this.totals.get(key), result?.assessment?.tally, sign));
      }
  }

  async writeTotals(): Promise<void> {
    const store = this.stores.objectStore("totals");
    const writing = [...this.totals].map(async ([text, change]) => {
      if (!Object.keys(change).length) return;
      const key = JSON.parse(text);
      const sums = added(await store.get(key), change, 1);
      await (Object.keys(sums).length ? store.put(sums, key) : store.delete(key));
    });
    await Promise.all(writing);
  }
}

function added(sums: Sums = {}, tally: Sums = {}, sign: number): Sums {
  for (const [name, value] of Object.entries(tally)) {
    const sum = (sums[name] ?? 0) + sign * value;
    if (Math.abs(sum) < ROUNDING) delete sums[name];
    else sums[name] = sum;
  }
  return sums;
}

/** All of the changes or none. Every tab hears of them once they are on disk. */
export async function write<T>(work: (batch: Batch) => Promise<T>): Promise<T> {
  const { batch, result } = await transact("readwrite", async (stores) => {
    const batch = new Batch(stores);
    const result = await work(batch);
    await batch.writeTotals();
    return { batch, result };
  });
  show(batch.heldAfter(storedMatches.peek()));
  channel.postMessage("");
  batch.changedTables.forEach(announceTable);
  if (batch.setAside) wasSetAside.value = true;
  return result;
}
