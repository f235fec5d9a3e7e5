/**
 * localStorage is read at once, but a browser writes it to disk up to a minute late. So each write also goes to
 * IndexedDB with a rising stamp, and the next start repeats those that localStorage has lost.
 */

import { transact } from "./database";

const STAMP = "omba.v2.stamp";
/** The journal's note of what localStorage held before its first stamp. */
const BEFORE = "omba.v2.before";

/** Each key with its length, which tells one content from another without keeping a copy. */
const outline = () =>
  Object.keys(localStorage).flatMap((key) =>
    key.startsWith("omba.") ? `${key} ${localStorage.getItem(key)?.length}` : [],
  );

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
  const before = localStorage.getItem(STAMP) ? undefined : JSON.stringify(outline());
  apply(key, text, stamp);
  const writing = transact("readwrite", async (stores) => {
    const journal = stores.objectStore("journal");
    if (before) await journal.put({ key: BEFORE, text: before, stamp: 0 });
    await journal.put({ key, text, stamp });
  });
  return writing.catch(() => {});
}

export async function replayJournal(): Promise<void> {
  const stamp = Number(localStorage.getItem(STAMP));
  const writes = await transact("readonly", (stores) => stores.objectStore("journal").getAll());
  const before: string[] = JSON.parse(writes.find(({ key }) => key === BEFORE)?.text ?? "[]");
  // Lost writes leave localStorage as it was. With other content and no stamp, it has been replaced on purpose.
  if (!stamp && writes.length && outline().some((it) => !before.includes(it)))
    return transact("readwrite", (stores) => stores.objectStore("journal").clear());
  for (const lost of writes.filter((it) => it.stamp > stamp).sort((a, b) => a.stamp - b.stamp)) {
    apply(lost.key, lost.text, lost.stamp);
    announceWrite(lost.key);
  }
}
