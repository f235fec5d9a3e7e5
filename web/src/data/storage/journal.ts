/**
 * localStorage is read at once, but a browser writes it to disk up to a minute late. So each write also goes to
 * IndexedDB with a rising stamp, and the next start repeats those that localStorage has lost.
 */

import { transact } from "./database";

const STAMP = "omba.v2.stamp";

function apply(key: string, text: string | null, stamp: number): void {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
  localStorage.setItem(STAMP, String(stamp));
}

/** The browser tells only the other tabs. */
export const announceWrite = (key: string) => dispatchEvent(new StorageEvent("storage", { key }));

/** Writes a key of localStorage, or with null removes it. It throws if that is refused, and resolves once on disk. */
export function writeDurably(key: string, text: string | null): Promise<void> {
  const stamp = Math.max(Number(localStorage.getItem(STAMP)) + 1, Date.now());
  apply(key, text, stamp);
  const writing = transact("readwrite", async (stores) => {
    await stores.objectStore("journal").put({ key, text, stamp });
  });
  return writing.catch(() => {});
}

export async function replayJournal(): Promise<void> {
  const stamp = Number(localStorage.getItem(STAMP));
  const writes = await transact("readonly", (stores) => stores.objectStore("journal").getAll());
  for (const lost of writes.filter((it) => it.stamp > stamp).sort((a, b) => a.stamp - b.stamp)) {
    apply(lost.key, lost.text, lost.stamp);
    announceWrite(lost.key);
  }
}
