import { useEffect, useRef, useState } from "preact/hooks";
import { type Refusal, root } from "../api/client";
import { lasting, passing, useFailure } from "../api/failures";
import { host } from "../api/host";
import type { Me, Table } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { atPlay } from "../data/storage/assessing";
import { BROWSER } from "../data/storage/match";
import { heldMatch } from "../data/storage/matches";
import { noteTable } from "../data/storage/sync";
import { useLeavingWarning } from "../shell/StorageWarning";

const WATCHER: Me = { host: false, seats: [] };

export interface Connection {
  table: Table;
  me: Me;
  token: string | undefined;
  /** This browser had a seat here, and it has been freed or reissued. */
  unseated: boolean;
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

  const { me, unseated, isCurrent } = useMe(id, token, table?.seating);
  useNoting(table, isCurrent ? me : undefined);
  const refresh = () => live.current?.refresh();
  useFailure(table ? refusal : passing(refusal), refresh);
  useLeavingWarning(Boolean(token) && table?.status !== "finished");
  if (!table || !me) return { refusal: lasting(refusal) };
  return {
    connection: { table, me, token: unseated ? undefined : token, unseated, offline: !!refusal, accept, refresh },
  };
}

/** Stores each change as soon as the host knows it: the player may not stay to watch. */
function useNoting(table: Table | undefined, me: Me | undefined) {
  useEffect(() => {
    const { player, token, home } = (table && heldMatch(table.id)) ?? {};
    if (!table || !me || !player || !token) return;
    // What fails is made up for by the next sync.
    noteTable(player, token, home === BROWSER ? home : root, { table, seats: me.seats }).catch(() => {});
  }, [table?.version, me]);
  useEffect(() => {
    atPlay.value = table?.status === "playing";
    return () => {
      atPlay.value = false;
    };
  }, [table?.status]);
}

/** Asks again whenever a seat has changed hands, and holds on to the last answer meanwhile. */
function useMe(id: string, token: string | undefined, seating: number | undefined) {
  const question = token && seating !== undefined ? `${token} ${seating}` : undefined;
  const { value, refusal } = useAnswer(question, () => host.me(id, token as string));
  const last = useRef<{ token?: string; me?: Me; unseated: boolean }>({ unseated: false });
  if (!token) last.current = { me: WATCHER, unseated: false };
  else if (value) last.current = { token, me: value, unseated: false };
  else if (refusal?.code === "bad_token") last.current = { token, me: WATCHER, unseated: true };
  else if (last.current.token !== token) last.current = { unseated: false };
  return { ...last.current, isCurrent: Boolean(value) };
}
