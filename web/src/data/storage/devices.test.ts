/** Two people play, save, restore, move and delete on three devices and a server. The tables are Python's own. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { current, launch, ROOT, use } from "./testing/device";

const PEOPLE = ["Ada", "Ben"];

const python = spawn("../.venv/bin/python", ["../tests/support/table_host.py"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
afterAll(() => python.kill());

let world = {};
let queue = Promise.resolve();

/** Asks Python about the tables in one place, and stores those that it changed. */
function ask(place, name, ...values) {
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

const inBrowser = {
  async rows() {
    const rows = await current.device.transact("readonly", (stores) => stores.objectStore("tables").getAll());
    return Object.fromEntries(rows.map((row) => [row.id, row]));
  },
  put: (version, row) => current.device.tableStore.write(version, JSON.stringify([row])),
};
const onServer = {
  async rows() {
    if (world.answersLeft-- <= 0) throw new current.device.Refusal();
    return structuredClone(world.server);
  },
  put: (_version, row) => Object.assign(world.server, { [row.id]: row }),
};
const placeAt = (home) => (home === ROOT ? onServer : inBrowser);
const hostIn = (place) => ({
  places: (games) => ask(place, "places", { games }),
  record: (id) => ask(place, "record", id),
});

vi.doMock("../api/server", () => ({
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
vi.doMock("../api/host", () => ({
  hostAt: (home) => hostIn(placeAt(home)),
  // The coach is left out: a game's tally is its one game, and every match is played well enough for one star.
  ask: async (name) =>
    ({ check_saved: [], assess: { tally: { games: 1 }, mistakes: [] }, stars: { stars: [true, false] } })[name],
}));

function idOf(device, name) {
  const known = device.players.value.find((it) => it.name === name);
  return known?.id ?? device.addPlayer({ name, picture: "boat" });
}

const beginsWith = (line, start) => `${line} `.startsWith(`${start} `);
const lineOf = ({ id, turns }) => `${id} ${turns}`.trim();

/** What a device has of each person: every line of turns, and the stars. */
async function holdings(device) {
  const held = [];
  for (const { id, name } of device.players.value) {
    const matches = await device.exportMatches(id);
    const lines = matches.flatMap((it) => [...it.games.filter(({ deleted }) => !deleted), ...it.setAside]).map(lineOf);
    held.push({ id, name, matches, lines, stars: device.starsFrom("pip", id) });
  }
  return held;
}

function expectKept(before, after, { turns = true } = {}) {
  for (const { name, lines, stars } of before.filter((it) => it.name)) {
    const now = after.find((it) => it.name === name);
    stars.forEach((had, star) => void (had && expect(now.stars[star], `${name}'s star ${star}`).toBe(true)));
    const kept = [...now.lines, ...world.takenBack, ...now.matches.flatMap(({ games }) => games.map(lineOf))];
    for (const line of turns ? lines.filter((it) => it.includes(" ")) : [])
      expect(
        kept.some((it) => beginsWith(it, line)),
        `${name}'s ${line}`,
      ).toBe(true);
  }
}

async function expectSound(device, held) {
  for (const { id, name, matches } of held) {
    const games = matches.flatMap((it) => it.games);
    expect(new Set(games.map((it) => it.id)).size).toBe(games.length);
    for (const { games } of matches) expect(world.owners.get(games[0].id) ?? name).toBe(name);
    for (const { own, summary, result } of games.filter((it) =>
      it.summary?.players.every(({ kind }) => kind === "here"),
    )) {
      expect(own).toEqual({ name, seat: name === "Ada" ? "S" : "N" });
      if (result && summary.winner) expect(result.outcome).toBe(summary.winner === own.seat ? "won" : "lost");
    }
    const counted = games.filter((it) => it.result?.assessment && !it.deleted).length;
    expect((await device.totalsOf(id)).overall.games ?? 0).toBe(counted);
    for (const match of matches.filter((it) => it.home === "browser" && it.token))
      expect(match.tables.at(-1)?.turns).toBe(device.lastGame(match).turns);
  }
}

/** A connection that drops is a failure like any other. */
const attempt = (work) =>
  work.catch((error) => (error instanceof current.device.Refusal ? undefined : Promise.reject(error)));

const STEPS = {
  async begin({ device, player, name }) {
    const seats = [{ kind: "here" }, { kind: "bot", level: "pip" }];
    const { token, table } = await ask(inBrowser, "create_table", { seats, match: 3 });
    world.owners.set(table.id, name);
    await device.keepToken(table.id, token, { owner: player, home: "browser" });
  },
  async beginTogether({ device }) {
    const seats = PEOPLE.map((name) => ({ kind: "here", name }));
    const { token, table } = await ask(inBrowser, "create_table", { seats, match: 3 });
    const seated = PEOPLE.map((name) => idOf(device, name));
    for (const [at, { seat, name }] of table.seats.entries())
      await device.keepToken(table.id, token, { owner: seated[at], home: "browser", own: { seat, name } });
  },
  /** The match is told only at the next sync, as when a bot moves after the player has left. */
  play: ({ match, last, number }) =>
    match && ask(placeAt(match.home), "play_turns", last.id, match.token, 1 + (number % 3)),
  async finish({ device, match, name, number }) {
    for (let id = match && device.lastGame(match).id, count = number % 5; id && count >= 0; count--) {
      const place = placeAt(match.home);
      await ask(place, "play_turns", id, match.token, 1000);
      if (!count || (await ask(place, "table", id)).match_winner) break;
      id = (await ask(place, "rematch", id, match.token)).id;
      if (!match.games[0].own) world.owners.set(id, name);
    }
    await device.sync();
  },
  async undo({ device, match, last, player }) {
    if (!match) return;
    const { version, turns } = await ask(placeAt(match.home), "table", last.id);
    await device.sync();
    const table = await ask(placeAt(match.home), "act", last.id, match.token, { action: "undo", version });
    world.takenBack.push(lineOf({ id: last.id, turns: turns.map(({ text }) => text).join(" ") }));
    await device.noteTable(player, match.token, match.home, { table, seats: last.own ? ["S", "N"] : ["S"] });
  },
  sync: ({ device }) => device.sync().then(device.assessAll),
  async save({ device }) {
    world.files.push({ blob: await device.packEverything(), held: await holdings(device) });
  },
  async restore({ device, number }) {
    const file = world.files.at(-1 - (number % 3)) ?? world.files.at(-1);
    if (!file) return;
    await device.restore(file.blob, async () => true);
    world.answersLeft = 0;
    const once = await holdings(device);
    expectKept(file.held, once);
    expect((await device.restore(file.blob, async () => true)).games).toBe(0);
    expect((await holdings(device)).map(({ lines, stars }) => [lines, stars])).toEqual(
      once.map((it) => [it.lines, it.stars]),
    );
  },
  move: ({ device, match, last, player }) => match && device.moveToServer(player, last.id),
  async delete({ device, player, number }) {
    const { games } = await device.gamesOf(player);
    if (games.length) await device.deleteGame(player, games[number % games.length].name);
  },
  forget: ({ device, match }) => match && device.releaseMatch(match),
  /** As a browser that is killed: localStorage has lost all its writes, and IndexedDB none. */
  async kill({ device, index }) {
    await device.transact("readonly", async () => {});
    world.devices[index] = await launch({ indexedDB: device.globals.indexedDB });
  },
  async erase({ index }) {
    world.devices[index] = await launch();
  },
};

async function take({ kind, index, name, number, answers }) {
  const device = use(world.devices[index]);
  const player = idOf(device, name);
  const open = device.matchesOf(player).filter((it) => !device.isOver(it));
  const match = open[number % open.length];
  const [before, served] = [await holdings(device), Object.values(world.server).map(lineOf)];

  world.answersLeft = answers;
  await attempt(
    Promise.resolve(STEPS[kind]({ device, index, player, name, match, last: match && device.lastGame(match), number })),
  );

  const after = await holdings(current.device);
  if (kind !== "erase") expectKept(before, after, { turns: kind !== "delete" && kind !== "forget" });
  await expectSound(current.device, after);
  const kept = [...Object.values(world.server).map(lineOf), ...world.takenBack];
  for (const line of served)
    expect(
      kept.some((it) => beginsWith(it, line)),
      `the server's ${line}`,
    ).toBe(true);
}

const WEIGHTS = {
  begin: 1,
  beginTogether: 1,
  play: 6,
  finish: 3,
  undo: 2,
  sync: 2,
  save: 4,
  restore: 6,
  move: 2,
  delete: 1,
  forget: 1,
  kill: 1,
  erase: 1,
};
const step = fc.record({
  kind: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind))),
  index: fc.nat(2),
  name: fc.constantFrom(PEOPLE[0], PEOPLE[0], ...PEOPLE),
  number: fc.nat(29),
  answers: fc.constantFrom(Infinity, Infinity, Infinity, 0, 1, 2, 3),
});

/** Every device begins with the same unfinished match of each person, so that their copies can part. */
const OPENING = [
  ...PEOPLE.flatMap((name) => ["begin", "play"].map((kind) => ({ kind, name }))),
  { kind: "beginTogether" },
  { kind: "save" },
  ...[1, 2].map((index) => ({ kind: "restore", index })),
].map((it) => ({ index: 0, name: "Ada", number: 0, answers: Infinity, ...it }));

/** A write updates the tab's matches without reading them again. */
async function expectHeldAsStored(device) {
  const held = new Set(device.storedMatches.value);
  await device.loadMatches();
  expect(held).toEqual(new Set(device.storedMatches.value));
}

test("no turn or star is lost, nothing counts twice, and nobody gets another's games", {
  timeout: 3_600_000,
}, async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 60, size: "max" }), async (steps) => {
    world = { calls: 0, server: {}, files: [], takenBack: [], owners: new Map(), devices: [] };
    for (const index of [0, 1, 2]) world.devices[index] = await launch();
    for (const it of [...OPENING, ...steps]) {
      await take(it);
      await expectHeldAsStored(current.device);
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 12),
    endOnFailure: true,
  });
});

/** In the second game of a match that the server plays until Python has arrived. */
async function beginOnServer() {
  world = { calls: 0, server: {}, answersLeft: Infinity };
  const device = await launch();
  const player = device.players.value[0].id;
  const seats = [{ kind: "here" }, { kind: "here" }];
  const { token, table } = await ask(onServer, "create_table", { seats, match: 3 });
  await device.keepToken(table.id, token, { owner: player, home: ROOT, awaitsPython: true });
  await ask(onServer, "play_turns", table.id, token, 1000);
  const { id, version } = await ask(onServer, "rematch", table.id, token);
  await ask(onServer, "act", id, token, { action: "roll", version });
  await device.sync();
  return { device, player, id, token };
}

async function expectBrought(device, id, served) {
  expect([await inBrowser.rows(), world.server]).toEqual([served, {}]);
  const { home, games, setAside, unseated, awaitsPython, serverRows } = device.heldMatch(id);
  expect([home, games.length, setAside]).toEqual(["browser", 2, []]);
  expect(unseated ?? awaitsPython ?? serverRows).toBeUndefined();
}

test.each([0, 1, 2, 3])("a match comes in whole, though the tab is killed after %i answers", async (answers) => {
  const { device, player, id } = await beginOnServer();
  const served = structuredClone(world.server);
  expect(served[id].roll).toBeTruthy();
  world.answersLeft = answers;
  await attempt(device.moveToBrowser(player, id));
  world.answersLeft = Infinity;
  const again = await launch(device.globals);
  await again.sync();
  await again.moveToBrowser(player, id);
  await expectBrought(again, id, served);
});

test("a turn that is played meanwhile comes too, and a file from before takes nothing back", async () => {
  const { device, player, id, token } = await beginOnServer();
  const file = await device.packEverything();
  world.beforeGivingUp = () => ask(onServer, "play_turns", id, token, 1);
  await expect(device.moveToBrowser(player, id)).rejects.toMatchObject({ code: "stale_version" });
  expect([device.heldMatch(id).home, await inBrowser.rows()]).toEqual([ROOT, {}]);
  world.beforeGivingUp = undefined;
  const served = structuredClone(world.server);
  await device.sync();
  await device.moveToBrowser(player, id);
  await device.restore(file, async () => true);
  await expectBrought(device, id, served);
});

test.each([Infinity, 0, 1, 2])("a match that its player puts on the server stays there (%d)", async (answers) => {
  const { device, player, id } = await beginOnServer();
  const { roll } = world.server[id];
  world.answersLeft = answers;
  await attempt(device.moveToBrowser(player, id));
  world.answersLeft = Infinity;
  await device.moveToServer(player, id);
  await device.moveToBrowser(player, id);
  expect([device.heldMatch(id).home, world.server[id].roll, await inBrowser.rows()]).toEqual([ROOT, roll, {}]);
});

/** The first player sets up a game for Ada, a guest and Ben. */
async function beginAsFamily() {
  world = { calls: 0, server: {}, answersLeft: Infinity };
  const device = await launch();
  const [ada, ben] = PEOPLE.map((name) => idOf(device, name));
  const seats = ["Ada", "Gran", "Ben"].map((name) => ({ kind: "here", name }));
  const { token, table } = await ask(inBrowser, "create_table", { seats });
  await device.keepForPlayers(table, token, { home: "browser" }, [ada, undefined, ben]);
  return { device, ada, ben, token, id: table.id };
}

/** As the open table does it. */
async function playAgain(id, token, ...lineup) {
  const next = await ask(inBrowser, "rematch", id, token, ...lineup);
  const table = await ask(inBrowser, "table", id);
  await current.device.noteForHolders(token, "browser", { table, seats: ["S", "W", "N"] });
  await current.device.sync();
  return next;
}

async function finish(place, id, token) {
  await ask(place, "play_turns", id, token, 1000);
  await current.device.sync();
  return ask(place, "table", id);
}

const outcomeAt = (table, seat) => (table.winner === seat ? "won" : "lost");

async function resultsOf(device, name) {
  const games = await device.allGames(idOf(device, name));
  games.sort((a, b) => a.summary.number - b.summary.number);
  return games.map((game) => [device.seatIn(game), game.result.outcome, game.helped]);
}

test("each keeps their own seat, result and help through a changed line-up, a move and a restore", {
  timeout: 60_000,
}, async () => {
  const { device, ada, ben, token, id } = await beginAsFamily();
  for (const [turn, seat] of ["S", "W", "N"].entries()) await device.markHelped(device.ownerAt(id, seat), id, turn);
  const first = await finish(inBrowser, id, token);
  const seats = ["N", "W"].map((seat) => ({ kind: "kept", seat }));
  const next = await playAgain(id, token, { seats });
  await device.moveToServer(ada, next.id);
  expect(device.heldMatch(next.id, ben).home).toBe(ROOT);
  const second = await finish(onServer, next.id, token);

  async function expectOwn(at) {
    expect(await resultsOf(at, "Ada")).toEqual([["S", outcomeAt(first, "S"), [0]]]);
    expect(await resultsOf(at, "Ben")).toEqual([
      ["N", outcomeAt(first, "N"), [2]],
      ["S", outcomeAt(second, "S"), []],
    ]);
    expect(await resultsOf(at, "")).toEqual([]);
  }
  await expectOwn(device);
  expect(device.heldMatch(next.id).token).toBe(token);
  const file = await device.packEverything();
  const other = await launch();
  for (const games of [3, 0]) expect((await other.restore(file, async () => true)).games).toBe(games);
  await expectOwn(other);
});

test("one player's forgetting leaves the game and the tally to the others", { timeout: 60_000 }, async () => {
  const { device, ada, ben, token, id } = await beginAsFamily();
  await finish(inBrowser, id, token);
  const next = await playAgain(id, token);
  for (const owner of ["first", ada]) await device.releaseMatch(device.heldMatch(next.id, owner));
  const last = await finish(inBrowser, next.id, token);
  expect([(await resultsOf(device, "Ada")).length, (await resultsOf(device, "Ben")).length]).toEqual([1, 2]);

  const kept = await device.gamesWithPeople([ada, ben]);
  const people = [{ id: ben, name: "Renamed" }, { name: "gran " }, { id: ada, name: "Ada" }];
  const tally = (some) =>
    device.tallyOf(
      some.map((it) => ({ kind: "here", ...it })),
      kept,
    );
  expect(tally(people)).toEqual({ games: 2, rows: last.seats.map(({ wins, score }) => ({ wins, score })).reverse() });
  expect([tally(people.slice(1)).games, tally(people.with(1, { name: "Uncle" })).games]).toEqual([0, 0]);
});

test("a restored set-up seats the same players, under the ids that they have there", async () => {
  const device = await launch();
  device.changePlayer("first", { name: "Ada" });
  const names = ["Ada", "Gran", "Ben"];
  const ids = ["first", undefined, idOf(device, "Ben")];
  const players = names.map((name, index) => ({ ...device.person, name, id: ids[index] }));
  await device.plans.device.update((plan) => ({ ...plan, players }));
  const file = await device.packEverything();

  const other = await launch();
  other.changePlayer("first", { name: "Ben" });
  await other.restore(file, async () => true);
  const ada = idOf(other, "Ada");
  expect(other.plans.device.of(ada).value.players.map(({ id }) => id)).toEqual([ada, undefined, "first"]);
  expect(ada).not.toBe("first");
});
