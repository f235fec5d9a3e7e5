import { useEffect, useRef, useState } from "preact/hooks";
import { type Refusal, root } from "../../data/api/client";
import { permanent, transient, useFailure } from "../../data/api/failures";
import { host } from "../../data/api/host";
import type { Me, Table } from "../../data/api/types";
import { isInGame } from "../../data/storage/assessing";
import { BROWSER } from "../../data/storage/match";
import { heldMatch, sharersOf } from "../../data/storage/matches";
import { noteForHolders } from "../../data/storage/sync";
import { useLeavingWarning } from "../../ui/shell/StorageWarning";
import { type Identity, useMe } from "./useMe";

export interface Connection extends Identity {
  table: Table;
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
  const token = heldMatch(id)?.token;
  const live = useRef<ReturnType<typeof host.follow>>();

  function accept(next: Table) {
    setRefusal(undefined);
    setTable((old) => (old && old.version > next.version ? old : next));
  }

  useEffect(() => {
    live.current = host.follow(id, token, {
      onTable: accept,
      onRefusal(next) {
        setRefusal(next);
        if (next.code === "bad_token") setTable(undefined);
        if (next.code === "no_table" || next.code === "bad_token") live.current?.stop();
      },
    });
    return live.current.stop;
  }, [token]);

  const { me, unseated, isCurrent } = useMe(table, token);
  useNoting(table, isCurrent ? me : undefined);
  const refresh = () => live.current?.refresh();
  useFailure(table ? refusal : transient(refusal), refresh);
  useLeavingWarning(Boolean(token) && table?.status !== "finished");
  if (!table || !me) return { refusal: permanent(refusal) };
  return {
    connection: { table, me, token: unseated ? undefined : token, unseated, offline: !!refusal, accept, refresh },
  };
}

/** Stores each change as soon as the host knows it: the player may not stay to watch. */
function useNoting(table: Table | undefined, me: Me | undefined) {
  useEffect(() => {
    const { token, home } = (table && heldMatch(table.id)) ?? {};
    if (!table || !me || !token) return;
    // The next sync repeats whatever fails here.
    noteForHolders(token, home === BROWSER ? home : root, { table, seats: me.seats }).catch(() => {});
  }, [table?.version, me, table && sharersOf(table.id).length]);
  useEffect(() => {
    isInGame.value = table?.status === "playing";
    return () => {
      isInGame.value = false;
    };
  }, [table?.status]);
}
