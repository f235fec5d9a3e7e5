/** The matches in a saved file: how they are packed, checked and restored. */

import { root } from "../../api/client";
import { ask, hasPython } from "../../api/host";
import type { SavedPart } from "../../api/types";
import { exportMatches, importMatches } from "../copies";
import { inMemory } from "../database";
import {
  BROWSER,
  type Copy,
  type Game,
  isAtServer,
  isOver,
  lastGame,
  type Match,
  recordOf,
  SOME_SERVER,
} from "../match";
import { heldMatch, matchesOf, releaseMatch, saveUnsaved } from "../matches";
import { counts } from "../matchStore";
import { moveToServer } from "../move";
import { findGame, gamesOf } from "../results";
import { sync, uncountGame } from "../sync";
import { progress } from "../values/progress";
import { fromFinished, fromListed } from "../version1";
import { fault } from "./faults";
import type { SavedGames } from "./gameSchemas";

/** In characters, each of which may take six bytes of a server's megabyte. */
const BATCH = 150_000;

type OnProgress = (done: number) => void;
/** Gives the text of a record in a file of version 1, or refuses the file for lacking it. */
export type ReadRecord = (file: string) => string;

export const hasGames = async (player: string) =>
  matchesOf(player).length > 0 || (await gamesOf(player)).games.length > 0;

/** Reads only what this browser holds, so it never waits for the network. */
export async function packGames(player: string, addRecord: (game: Game, record: string) => void) {
  if (inMemory.peek()) throw fault("storage");
  await saveUnsaved().catch(() => {});
  const stored = await exportMatches(player).catch(() => Promise.reject(fault("storage")));
  const unsaved = matchesOf(player).filter((match) => !stored.some(({ games }) => games[0]?.id === match.games[0]?.id));
  const copies = [...stored, ...unsaved];
  for (const game of copies.flatMap(({ games }) => games.filter(counts))) addRecord(game, recordOf(game));
  return { matches: copies.map(({ player: _, copied: __, ...match }) => match) };
}

/** A saved player's matches, whatever the file's version. A browser's may have gone on at the server since. */
function copiesOf({ matches, games, unfinished }: SavedGames, player: string, read: ReadRecord): Copy[] {
  if (!matches && !(games && unfinished)) throw fault("wrong", "matches");
  const copies = [
    ...(matches ?? []).map((match) => ({ ...match, player })),
    ...(games ?? []).map((game) => fromFinished(player, { ...game, record: read(game.file) })),
    ...(unfinished ?? []).map((game) => {
      if (game.table && game.table.id !== game.id) throw fault("wrong", game.id);
      return fromListed(player, game, game.table ? [game.table] : []);
    }),
  ];
  return copies.map((copy: Copy) => ({
    ...copy,
    copied: copy.home === BROWSER || Boolean(copy.serverRows),
    // Only the browser that began a match may take it from the server.
    awaitsPython: heldMatch(lastGame(copy).id, player) && copy.awaitsPython,
  }));
}

/** Has Python check every record, position and table. It changes nothing. */
export async function checkGames(saved: SavedGames[], read: ReadRecord, onProgress: OnProgress) {
  const files = new Map(saved.flatMap(({ games = [] }) => games.map(({ id, file }) => [id, file])));
  const parts: [string, SavedPart][] = [];
  for (const { games, setAside, tables = [], serverRows = [] } of saved.flatMap((it) => copiesOf(it, "", read))) {
    for (const game of [...games, ...setAside].filter(({ summary }) => summary)) {
      const mistakes = game.result?.assessment?.mistakes.map((it) => it.position) ?? [];
      const positions = [game.summary?.start as string, ...mistakes];
      parts.push([files.get(game.id) ?? game.id, { record: recordOf(game), positions }]);
    }
    for (const table of [...tables, ...serverRows]) parts.push([table.id, { table }]);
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
  const [found] = await ask("check_saved", { parts: batch.map(([, part]) => part) });
  if (!found) return;
  throw fault("wrong", batch[found.index]?.[0], found.problem.reason ? found.problem : undefined);
}

/** A page without Python can play a match only on its server. */
async function handOver(match: Match): Promise<void> {
  if (match.home !== BROWSER || hasPython) return;
  await (isOver(match) ? releaseMatch(match) : moveToServer(match.player, lastGame(match).id));
}

/** Merges each saved player's matches with those under their id here. Says how many games are new, and where others go on. */
export async function restoreAllGames(here: [SavedGames, string][], read: ReadRecord, onProgress: OnProgress) {
  const copies = here.flatMap(([saved, player]) => copiesOf(saved, player, read));
  const games = await importMatches(copies, (done) => onProgress(done / copies.length));
  const restored = () => copies.flatMap((it) => (it.token && heldMatch(lastGame(it).id, it.player)) || []);
  // What can't be asked now is asked at the next sync, and a card offers the move again.
  await sync([...new Set(restored())]).catch(() => {});
  for (const match of restored()) await handOver(match).catch(() => {});
  const away = restored().filter((it) => isAtServer(it) && it.home !== root && !it.unseated && !isOver(it));
  return { games, elsewhere: [...new Set(away.map(({ home }) => (home === SOME_SERVER ? "" : (home as string))))] };
}

/** A file's early results may count games that this browser keeps, and so counts already. */
export async function uncountKeptGames(player: string): Promise<void> {
  for (const id of progress.of(player).value.counted) {
    const kept = await findGame(player, id);
    if (kept) uncountGame(player, kept.game);
  }
}
