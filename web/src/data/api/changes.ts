import { answer, api, at } from "./client";
import type { Host } from "./interface";
import type { Table, TableChange } from "./types";

/** The latest version of each table that is being followed. */
const held = new Map<string, Table>();

export function hold(table: Table) {
  if (table.version >= (held.get(table.id)?.version ?? 0)) held.set(table.id, table);
}

export function release(id: string) {
  held.delete(id.toLowerCase());
}

/** A change since nothing has every field. */
export function changed(table: Table | undefined, { fields, kept, turns }: TableChange): Table {
  return { ...table, ...fields, turns: [...(table?.turns.slice(0, kept) ?? []), ...turns] } as Table;
}

/** Asks only for the change if the version acted on is at hand, and otherwise for the whole table. */
export const act: Host["act"] = async (id, token, body) => {
  const request = { ...at(id, token), body };
  const before = held.get(id);
  if (before?.version !== body.version) return answer(api.POST("/api/tables/{id}/actions", request));
  const after = changed(before, await answer(api.POST("/api/page/tables/{id}/actions", request)));
  // Who is present can change within a version, and the socket knows it best.
  const latest = held.get(id);
  if (latest?.version === after.version) return latest;
  if (latest) hold(after);
  return after;
};
