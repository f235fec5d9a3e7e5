/** The tables that Python plays in this browser. */

import type { Row } from "../api/types";
import { NAME, type StorageFailure, transact } from "./database";

const CHANNEL = `${NAME}.tables`;
const channel = new BroadcastChannel(CHANNEL);

export const announceTable = (id: string) => channel.postMessage(id);

/** Hears the id of each table that any tab stores or removes, this one too. Returns the way to stop. */
export function onTableChange(listener: (id: string) => void): () => void {
  const listening = new BroadcastChannel(CHANNEL);
  listening.onmessage = ({ data }) => listener(data);
  return () => listening.close();
}

export const findTable = (id: string) => transact("readonly", (stores) => stores.objectStore("tables").get(id));

/** What src/omba/browser/store.py asks for. */
export const tableStore = {
  read: (id: string) =>
    findTable(id).then(
      (row) => JSON.stringify(row ?? null),
      () => "failed",
    ),

  async write(version: number, text: string) {
    const rows: [Row, ...Row[]] = JSON.parse(text);
    const outcome = await transact("readwrite", async (stores) => {
      const tables = stores.objectStore("tables");
      if (version !== ((await tables.get(rows[0].id))?.version ?? 0)) return "stale";
      await Promise.all(rows.map((row) => tables.put(row)));
      return "stored";
    }).catch((failure: StorageFailure) => (failure.isFull ? "full" : "failed"));
    if (outcome === "stored") announceTable(rows[0].id);
    return outcome;
  },
};
