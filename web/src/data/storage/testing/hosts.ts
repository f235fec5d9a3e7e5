/** A server and each browser's own host for Vitest. The tables are Python's own. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll, vi } from "vitest";
import { current, ROOT } from "./device";

const python = spawn("../.venv/bin/python", ["../tests/support/table_host.py"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
afterAll(() => python.kill());

/** The server's tables, and how many more requests it answers. */
export const world = {};

export function resetWorld() {
  Object.assign(world, { calls: 0, server: {}, answersLeft: Infinity, beforeGivingUp: undefined });
}

let queue = Promise.resolve();

/** Asks Python about the tables in one place, and stores those that it changed. */
export function ask(place, name, ...values) {
  const asking = queue.then(async () => {
    const before = await place.rows();
    python.stdin.write(`${JSON.stringify({ rows: before, name, values, seed: world.calls++ })}\n`);
    const { value, problem, rows } = JSON.parse((await answers.next()).value);
    if (problem) throw new current.device.Refusal(problem);
    for (const row of Object.values(rows))
      if (row.version !== before[row.id]?.version) await place.put(before[row.id]?.version ?? 0, row);
    for (const id of Object.keys(before)) if (!rows[id]) delete world.server[id];
    return value;
  });
  queue = asking.catch(() => {});
  return asking;
}

export const inBrowser = {
  async rows() {
    const rows = await current.device.transact("readonly", (stores) => stores.objectStore("tables").getAll());
    return Object.fromEntries(rows.map((row) => [row.id, row]));
  },
  put: (version, row) => current.device.tableStore.write(version, JSON.stringify([row])),
};
export const onServer = {
  async rows() {
    if (world.answersLeft-- <= 0) throw new current.device.Refusal();
    return structuredClone(world.server);
  },
  put: (_version, row) => Object.assign(world.server, { [row.id]: row }),
};
export const placeAt = (home) => (home === ROOT ? onServer : inBrowser);
const hostIn = (place) => ({
  places: (games) => ask(place, "places", { games }),
  record: (id) => ask(place, "record", id),
  act: (id, token, action) => ask(place, "act", id, token, action),
});

vi.doMock("../../api/server", () => ({
  server: hostIn(onServer),
  adoptTable: (row, token, replaces) => ask(onServer, "adopt", token, row, replaces ?? null),
  readRows: (games) => ask(onServer, "export_rows", { games }),
  async giveUpTables(games) {
    await world.beforeGivingUp?.();
    await ask(onServer, "give_up", { games });
    // This answer can be lost too.
    await onServer.rows();
  },
}));
vi.doMock("../../api/host", () => ({
  hasPython: true,
  hostAt: (home) => hostIn(placeAt(home)),
  // The coach is left out: a game's tally is its one game, and every match is played well enough for one star.
  ask: async (name) =>
    ({ check_saved: [], assess: { tally: { games: 1 }, mistakes: [] }, stars: { stars: [true, false] } })[name],
}));

export function idOf(device, name) {
  const known = device.players.value.find((it) => it.name === name);
  return known?.id ?? device.addPlayer({ name, picture: "boat" });
}

/** A connection that drops is a failure like any other. */
export const attempt = (work) =>
  work.catch((error) => (error instanceof current.device.Refusal ? undefined : Promise.reject(error)));
