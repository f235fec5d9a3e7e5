/** The texts in a saved file, within its limits of size. */

import { fault } from "./faults";

const MOST_PACKED = 100e6;
const MOST_UNPACKED = 200e6;
/** As many as a plain zip can list. */
const MOST_FILES = 65_535;

export const loadZip = () => import("./zip").catch(() => Promise.reject(fault("unloaded")));

const damaged = () => Promise.reject(fault("damaged"));

function checkSizes(sizes: number[]): void {
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > MOST_UNPACKED) throw fault("huge");
}

/** Refuses to make what `unzipped` would refuse to read. */
export async function zipped(texts: Map<string, string>): Promise<Blob> {
  const files = new Map([...texts].map(([name, text]) => [name, new TextEncoder().encode(text)]));
  checkSizes([...files.values()].map((it) => it.length));
  const whole = await (await loadZip()).zip(files);
  if (whole.size > MOST_PACKED) throw fault("huge");
  return whole;
}

/** A Mac adds a hidden companion to each file, whose name begins with a dot. */
const isWanted = (name: string) => /(^|[/\\])(omba\.json|[^./\\][^/\\]*\.omba)$/.test(name);

/** The text of each of Omba's files in a zip, by its path. Windows may write a path with backslashes. */
export async function unzipped(source: Blob, onProgress: (done: number) => void): Promise<Map<string, string>> {
  if (source.size > MOST_PACKED) throw fault("huge");
  const { filesIn } = await loadZip();
  const files = (await filesIn(source).catch(damaged)).filter(({ name }) => isWanted(name));
  checkSizes(files.map((it) => it.size));
  const texts = new Map<string, string>();
  for (const { name, read } of files) {
    // Unlike a TextDecoder, a Blob lets the page draw between two files.
    texts.set(name.replaceAll("\\", "/"), await new Blob([await read().catch(damaged)]).text());
    onProgress(texts.size / files.length);
  }
  return texts;
}

export const isZip = async (source: Blob) => (await source.slice(0, 2).text().catch(damaged)) === "PK";

export async function textOf(source: Blob): Promise<string> {
  checkSizes([source.size]);
  return source.text().catch(damaged);
}
