import { effect } from "@preact/signals";
import { forgetCrash } from "../python/startCrash";
import { python, pythonWanted } from "../python/status";
import type { Role } from "../python/worker";
import { type Other, workerFor } from "../python/workers";
import { onTableChange } from "../storage/tableStore";
import { about } from "./about";
import { Refusal } from "./client";
import { inBatches } from "./heldGames";
import type { Host, Questions } from "./interface";
import type { About, Problem, Question, Table } from "./types";

/** How often a followed table is read anyway, which also replaces a worker that was killed. */
const TICK_MS = 1500;
/** These need no engine, so they don't start the coach's worker. */
const RULES: Question[] = ["outlook"];

async function call<T>(role: Role, name: string, values: unknown[] = [], other?: Other): Promise<T> {
  pythonWanted.value = true;
  const outcome = await workerFor(role).call(name, JSON.stringify(values), other);
  if (typeof outcome === "string") {
    throw new Refusal({ code: outcome === "cut_off" ? "not_loaded" : outcome } as Problem);
  }
  const { value, problem } = JSON.parse(outcome.text);
  // Here it is storage that is busy, and no server.
  if (problem) throw new Refusal(problem.code === "busy" ? { ...problem, code: "stopped" } : problem);
  return value;
}

/** The application in this browser's workers. */
export const browser: Host & Questions = {
  about: () => call("play", "status"),
  createTable: (wanted) => call("play", "create_table", [wanted]),

  table: (id) => call("play", "table", [id]),
  me: (id, token) => call("play", "me", [id, token]),
  act: (id, token, action) => call("play", "act", [id, token ?? "", action]),
  rematch: (id, token, wanted) => call("play", "rematch", [id, token ?? "", wanted]),
  record: (id) => call("play", "record", [id]),
  follow(id, _token, { onTable, onRefusal }) {
    let shown: Table | undefined;
    const refresh = () =>
      browser.table(id).then(
        (table) => {
          shown = table.version === shown?.version ? shown : table;
          onTable(shown);
        },
        (refusal) => refusal.code !== "stopped" && onRefusal(refusal),
      );
    const stopListening = onTableChange((changed) => changed === id && refresh());
    const ticker = setInterval(() => shown?.status !== "finished" && !document.hidden && refresh(), TICK_MS);
    refresh();
    return {
      refresh,
      stop() {
        stopListening();
        clearInterval(ticker);
      },
    };
  },

  places: inBatches((games) => call("play", "places", [{ games }])),
  watchGames: (_games, tell) => onTableChange((id) => tell([id])),

  ask: (name, body) => call(RULES.includes(name) ? "play" : "coach", name, [body]),
  openRecord: async (bytes) => call("coach", "open_bytes", [], new Uint8Array(await bytes.arrayBuffer())),
  review: (game, tell, signal) =>
    call("coach", "tell_review", [game], (part) => {
      if (!signal.aborted) tell(JSON.parse(part));
      return !signal.aborted;
    }),
};

export const isRunning = async () => (await workerFor("play").started) === "ready";

export function restart(): void {
  forgetCrash();
  python.value = { state: "starting" };
  isRunning();
}

/** Starts Python, behind the first screen. */
export function start(): void {
  // For the contract test and the benchmarks, which ask it directly.
  Object.assign(globalThis, { ombaHost: browser });
  // A server has the better clock, and its own patience, so its answer counts where there is one.
  effect(() => {
    if (python.value.state !== "ready") return;
    const keep = (fresh: About) => {
      about.value ??= fresh;
    };
    browser.about().then(keep, () => {});
  });
  isRunning();
  addEventListener("online", () => python.value.state === "cut_off" && isRunning());
}
