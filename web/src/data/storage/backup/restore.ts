import { Refusal } from "../../api/client";
import { inMemory, StorageFailure, storageFails, storageWorks } from "../database";
import { hasAchievements } from "../persistence";
import { addPlayer, changePlayer, FIRST, players } from "../values/players";
import { fault } from "./faults";
import type { SavedPlayer } from "./format";
import { hasGames, restoreAllGames, uncountKeptGames } from "./games";
import { type AskIfSame, distinctLooks, identify, remember } from "./identity";
import { readSaved } from "./read";
import { restoreValues } from "./values";

/** The share of the progress bar for reading and checking the file. The rest is for keeping it. */
const READING = 0.8;

export interface Restored {
  players: number;
  /** How many of their finished games are new. */
  games: number;
  /** The other servers at which their matches go on. One from a file of version 1 has no address. */
  elsewhere: string[];
}

/** Whether the first player is unused: they have no name, and have played nothing. */
const firstIsVacant = async () =>
  players.value.some(({ id, name }) => id === FIRST && !name) && !hasAchievements(FIRST) && !(await hasGames(FIRST));

function restoreProfile(saved: SavedPlayer, id: string, vacant: boolean): void {
  const isNew = !players.value.some((it) => it.id === id);
  const looks = distinctLooks(saved, id);
  if (isNew) addPlayer(looks, id);
  if (isNew || vacant) changePlayer(id, { ...looks, simple: saved.simple });
  remember(saved.id, id);
}

/** Adds a saved file's players to this browser's. If the user cancels a question, it changes nothing and gives undefined. */
export async function restore(
  source: Blob,
  ask: AskIfSame,
  onProgress: (done: number) => void = () => {},
): Promise<Restored | undefined> {
  const saved = await readSaved(source, (done) => onProgress(READING * done));
  if (!storageWorks() || inMemory.peek()) throw fault("storage");
  const vacant = await firstIsVacant();
  const here = await identify(saved.players, vacant, ask);
  if (!here) return undefined;
  const idsHere = new Map(here.map(([player, id]) => [player.id, id]));
  try {
    // The players go first, so that a restore that is cut off knows them again and leaves no games without an owner.
    storageFails.value = false;
    for (const [player, id] of here) {
      restoreProfile(player, id, vacant && id === FIRST);
      await restoreValues(id, player, vacant && id === FIRST, idsHere);
    }
    const games = await restoreAllGames(here, saved.record, (done) => onProgress(READING + (1 - READING) * done));
    for (const [, id] of here) await uncountKeptGames(id);
    if (storageFails.value) throw fault("storage");
    return { players: here.length, ...games };
  } catch (error) {
    throw error instanceof Refusal && !(error instanceof StorageFailure) ? error : fault("storage");
  }
}
