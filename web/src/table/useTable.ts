import { useEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../api/client";
import { follow } from "../api/live";
import { fetchMe } from "../api/tables";
import type { Me, Table } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { keptGame } from "../stored/games";

const WATCHER: Me = { host: false, seats: [] };

export interface Connection {
  table: Table;
  me: Me;
  token: string | undefined;
  offline: boolean;
  /** Takes a table from an answer, unless a later one has come already. */
  accept(table: Table): void;
  refresh(): void;
}

/** The latest version of a table, and who this browser is there. */
export function useTable(id: string): { connection?: Connection; refusal?: Refusal } {
  const [table, setTable] = useState<Table>();
  const [refusal, setRefusal] = useState<Refusal>();
  const live = useRef<ReturnType<typeof follow>>();

  function accept(next: Table) {
    setRefusal(undefined);
    setTable((old) => (old && old.version > next.version ? old : next));
  }

  useEffect(() => {
    live.current = follow(id, {
      onTable: accept,
      onRefusal(next) {
        setRefusal(next);
        if (next.code === "no_table") live.current?.stop();
      },
    });
    return live.current.stop;
  }, [id]);

  const token = keptGame(id)?.token;
  const asked = useAnswer(token, (it) => fetchMe(id, it));
  const me = !token || asked.refusal?.code === "bad_token" ? WATCHER : asked.value;
  if (!table || !me) return { refusal };
  return { connection: { table, me, token, offline: !!refusal, accept, refresh: () => live.current?.refresh() } };
}
