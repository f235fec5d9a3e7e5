import { useEffect, useRef } from "preact/hooks";
import { transient } from "../../data/api/failures";
import { host } from "../../data/api/host";
import type { Action, Table } from "../../data/api/types";
import { useTask } from "../../ui/shell/useTask";
import type { Connection } from "./useTable";

const TROUBLE_MS = 8000;

/** Sends the player's actions, each on the version that they saw, and keeps a refusal up long enough to be read. */
export function useActions({ table, token, accept, refresh }: Connection) {
  const task = useTask();
  const failed = useRef<{ refusal: unknown; version: number }>();

  // Where only the answer was lost, a later version comes all the same and shows what happened.
  const lost = transient(task.refusal);
  const overtaken = lost && lost === failed.current?.refusal && table.version > failed.current.version;
  useEffect(() => {
    if (!task.trouble && !overtaken) return;
    const timer = setTimeout(task.clear, overtaken ? 0 : TROUBLE_MS);
    return () => clearTimeout(timer);
  }, [task.refusal, overtaken]);

  const act = (action: Action, onDone?: (table: Table) => void) =>
    task.run(async () => {
      try {
        const next = await host.act(table.id, token, { version: table.version, ...action });
        accept(next);
        onDone?.(next);
      } catch (refusal) {
        failed.current = { refusal, version: table.version };
        refresh();
        throw refusal;
      }
    });

  return { task, act };
}
