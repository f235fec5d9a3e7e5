/** The games in a saved file: their schema, and how they are packed, checked and restored. */

import * as v from "valibot";
import { Refusal } from "../../../api/client";
import { lasting } from "../../../api/failures";
import { adoptTable, host, keptTable } from "../../../api/host";
import type { Level, Row, SavedPart } from "../../../api/types";
import { allGames, gamesOf, getGame, restoreGames } from "../../../archive/games";
import { SEATS } from "../../../board/position";
import { explain } from "../../../language";
import { levelOf, RIVALS, rivalOf } from "../../../rivals/rivals";
import { games } from "../../../stored/games";
import { LONGEST_NAME } from "../../../stored/players";
import { progress, uncount } from "../../../stored/progress";
import { figure, flag, id, like, list, maybe, record, text, time, token, whole } from "../schemas";
import { fault } from "./faults";

/** In characters, each of which may take six bytes of a server's megabyte. */
const BATCH = 150_000;

const seat = v.picklist(SEATS);
const turns = list(whole(), 1000);
const choices = record(like(/^\d{1,4}$/), text());
const level = v.pipe(
  id,
  v.transform((it) => it as Level),
);

const mistake = v.object({
  turn: whole(),
  position: text(),
  roll: whole(6, 1),
  played: text(),
  loss: figure,
  exact: flag,
  idea: id,
});

const game = v.object({
  id,
  file: text(),
  date: time,
  seat: maybe(seat),
  players: list(
    v.object({
      seat,
      name: text(LONGEST_NAME),
      kind: v.picklist(["here", "bot", "open", "guest"]),
      level: maybe(level),
      program: maybe(flag),
    }),
    4,
    1,
  ),
  winner: maybe(seat),
  result: v.picklist(["won", "lost", "none"]),
  aided: turns,
  firstChoices: choices,
  setUp: flag,
  version: maybe(whole()),
  assessment: maybe(v.object({ tally: record(v.string(), figure), mistakes: list(mistake, 1000) })),
});

/** The types that Python's own check of a table takes on trust. The table is Python's, so it is kept whole. */
const row = v.pipe(
  v.looseObject({
    id,
    host: text(),
    version: whole(),
    game: whole(),
    takebacks: whole(),
    match: v.nullish(whole()),
    roll: v.nullish(whole()),
    rematch: v.nullish(id),
    hints: flag,
    finished: flag,
    seating: whole(),
    waiting_since: figure,
    changed_at: figure,
    players: v.array(v.looseObject({ name: text(), earlier_wins: whole(), undo_floor: whole(), leaving: flag })),
  }),
  v.transform((it) => it as unknown as Row),
);

const unfinished = v.object({
  id,
  token,
  seen: whole(),
  aided: maybe(turns),
  firstChoices: maybe(choices),
  earlier: maybe(v.array(v.object({ id, aided: turns, firstChoices: maybe(choices) }))),
  /** There is none if a server keeps the table. */
  table: maybe(row),
});

/** The games' part of a saved player's schema. */
export const gameFields = { games: v.array(game), unfinished: list(unfinished, 5000) };
type SavedGames = v.InferOutput<v.ObjectSchema<typeof gameFields, undefined>>;

/** Gives the text of a record in the saved file, or refuses the file for lacking it. */
export type ReadRecord = (file: string) => string;
/** Keeps a game's record in the saved file, and gives its path. */
export type AddRecord = (game: { id: string; date: number; record: string }) => string;

export const hasGames = async (player: string) =>
  games.of(player).value.length > 0 || (await gamesOf(player)).games.length > 0;

/** Reads only what this browser holds, so it never waits for the network. */
export async function packGames(player: string, addRecord: AddRecord) {
  const archived = await allGames(player).catch(() => Promise.reject(fault("storage")));
  const going = games.of(player).value.filter((it) => !it.archived && !it.gone);
  return {
    games: archived.map(({ record, player: _, ...it }) => ({ ...it, file: addRecord({ ...it, record }) })),
    unfinished: await Promise.all(going.map(async (it) => ({ ...it, table: await keptTable(it.id) }))),
  };
}

/** Has Python check every record, position and table. It changes nothing. */
export async function checkGames(saved: SavedGames[], read: ReadRecord, onProgress: (done: number) => void) {
  const parts: [string, SavedPart][] = [];
  for (const { games, unfinished } of saved) {
    for (const { file, assessment } of games)
      parts.push([file, { record: read(file), positions: assessment?.mistakes.map((it) => it.position) }]);
    for (const { id, table } of unfinished) {
      if (table && table.id !== id) throw fault("wrong", id);
      if (table) parts.push([id, { table }]);
    }
  }
  let checked = 0;
  for (const batch of batches(parts)) {
    await check(batch);
    checked += batch.length;
    onProgress(checked / parts.length);
  }
}

function* batches(parts: [string, SavedPart][]) {
  let [batch, size] = [[] as typeof parts, 0];
  for (const part of parts) {
    const { length } = JSON.stringify(part[1]);
    if (length > BATCH) throw fault("wrong", part[0]);
    if (size + length > BATCH) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(part);
    size += length;
  }
  if (size) yield batch;
}

async function check(batch: [string, SavedPart][]): Promise<void> {
  const [found] = await host.checkSaved(batch.map(([, part]) => part));
  if (!found) return;
  const why = found.problem.reason ? explain(new Refusal(found.problem)) : "";
  throw fault("wrong", batch[found.index]?.[0], why);
}

/** Keeps each saved player's games under their id here, and says how many finished ones are new. */
export async function restoreAllGames(here: [SavedGames, string][], read: ReadRecord): Promise<number> {
  const added = await restoreGames(
    here.flatMap(([{ games }, player]) => games.map(({ file, ...it }) => ({ ...it, player, record: read(file) }))),
  );
  for (const [saved, player] of here) await restoreUnfinished(saved, player);
  return added;
}

async function restoreUnfinished(saved: SavedGames, player: string): Promise<void> {
  for (const { table, ...game } of saved.unfinished) {
    if (games.of(player).value.some((it) => it.id === game.id) || (await getGame(player, game.id))) continue;
    // A server refuses a table that has gone on there, and the token still opens that.
    if (table) await adoptTable(table, game.token).catch((error) => lasting(error) ?? Promise.reject(error));
    games.of(player).update((own) => [...own, { ...game, finished: false }]);
  }
}

/** A file's early results may count games that this browser keeps, and so counts already. */
export async function uncountKeptGames(player: string): Promise<void> {
  for (const id of progress.of(player).value.counted) {
    const kept = await getGame(player, id);
    const strongest = RIVALS.findLast((it) => kept?.players.some(({ level }) => rivalOf(level) === it));
    if (strongest) uncount(player, id, levelOf(strongest), kept?.result === "won");
  }
}
