/** Two people play, save, restore, move and delete on three devices and a server. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { current, launch, use } from "./testing/device";
import { ask, attempt, idOf, inBrowser, placeAt, resetWorld, world } from "./testing/hosts";

const PEOPLE = ["Ada", "Ben"];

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
    resetWorld();
    Object.assign(world, { files: [], takenBack: [], owners: new Map(), devices: [] });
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
