import * as v from "valibot";
import { FIRST } from "../values/players";
import { fault } from "./faults";
import { isZip, textOf, unzipped } from "./files";
import { FORMAT, INDEX, MOST_PLAYERS, type SavedPlayer, savedIndex, VERSION } from "./format";
import { checkGames, type ReadRecord } from "./games";
import { whole } from "./schemas";

type OnProgress = (done: number) => void;

function parsed(text: string, otherwise: Error) {
  try {
    return JSON.parse(text);
  } catch {
    throw otherwise;
  }
}

function validated<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw fault("wrong", v.getDotPath(result.issues[0]) ?? INDEX);
  return result.output;
}

/** The index may be inside a folder, if the file was unpacked and zipped again. */
async function openZip(source: Blob, onProgress: OnProgress) {
  const texts = await unzipped(source, onProgress);
  const [path] = [...texts.keys()].filter((it) => it.endsWith(INDEX)).sort((a, b) => a.length - b.length);
  if (!path) throw fault("foreign");
  const record: ReadRecord = (file) => {
    const text = texts.get(path.slice(0, -INDEX.length) + file);
    if (text === undefined) throw fault("missing", file);
    return text.replace(/\r\n?/g, "\n");
  };
  return { index: parsed(texts.get(path) ?? "", fault("wrong", INDEX)), record };
}

/** Safari on a Mac unpacks a zip that it downloads, so the user may have only the index to choose. */
async function openIndex(source: Blob) {
  const record: ReadRecord = () => {
    throw fault("unpacked");
  };
  return { index: parsed(await textOf(source), fault("foreign")), record };
}

/** All that is in a saved file, once every part of it has proved sound. It changes nothing. */
export async function readSaved(
  source: Blob,
  onProgress: OnProgress,
): Promise<{ players: SavedPlayer[]; record: ReadRecord }> {
  const { index, record } = await ((await isZip(source))
    ? openZip(source, (done) => onProgress(done / 2))
    : openIndex(source));
  if (index?.format !== FORMAT) throw fault("foreign");
  if (validated(v.object({ version: whole(undefined, 1) }), index).version > VERSION) throw fault("newer");
  if (Array.isArray(index.players) && index.players.length > MOST_PLAYERS) throw fault("players");

  const { players } = validated(savedIndex, index);
  const ids = new Set([FIRST, ...players.map(({ id }) => id)]);
  if (ids.size <= players.length) throw fault("wrong", "players.id");
  await checkGames(players, record, (done) => onProgress((1 + done) / 2));
  return { players, record };
}
