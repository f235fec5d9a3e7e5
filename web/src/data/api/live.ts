import { answer, api, at, Refusal } from "./client";
import type { Host, Listener } from "./interface";
import { subscribe } from "./socket";
import { openedBy } from "./tableTokens";
import type { Table } from "./types";

/** The `fields` that differ from an earlier table, and the `turns` after its first `kept`. */
interface TableChange {
  fields: Partial<Table>;
  kept: number;
  turns: Table["turns"];
}

const changed = (table: Table | undefined, { fields, kept, turns }: TableChange) =>
  ({ ...table, ...fields, turns: [...(table?.turns.slice(0, kept) ?? []), ...turns] }) as Table;

/** A table that is being followed, with the token that its subscription acts by. */
interface Followed {
  id: string;
  token: string | undefined;
  act(action: object): Promise<Table | undefined>;
}

const followed = new Set<Followed>();

/** Keeps a listener up to date with a table. */
export function follow(id: string, token: string | undefined, listener: Listener, poll: () => Promise<Table>) {
  const entry: Followed = { id: id.toLowerCase(), token, act: (action) => subscription.act(action) };
  const subscription = subscribe({
    request() {
      entry.token = openedBy.get(id) ?? token;
      return { topic: "table", key: id, token: entry.token };
    },
    apply: changed,
    onValue: listener.onTable,
    onRefusal: listener.onRefusal,
    poll,
  });
  followed.add(entry);
  return {
    refresh: subscription.refresh,
    stop() {
      followed.delete(entry);
      subscription.stop();
    },
  };
}

/** By the socket, or else by the public route. An action names its version, so sending it twice plays it once. */
export const act: Host["act"] = async (id, token, body) => {
  const byRoute = () => answer(api.POST("/api/tables/{id}/actions", { ...at(id, token), body }));
  const table = [...followed].find((it) => it.id === id && it.token === token);
  if (!table) return byRoute();
  return table.act(body).then(
    (after) => after ?? byRoute(),
    () =>
      byRoute().catch((refusal: Refusal) => {
        // The lost action may itself have made the later version, so this is no refusal, only silence.
        throw refusal.code === "stale_version" ? new Refusal() : refusal;
      }),
  );
};
