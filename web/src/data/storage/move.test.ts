/** A match that the server plays until Python has arrived. */

import { expect, test } from "vitest";
import { launch, ROOT, use } from "./testing/device";
import { ask, attempt, inBrowser, onServer, resetWorld, world } from "./testing/hosts";

/** In the second game of the match, after a roll. */
async function beginOnServer() {
  resetWorld();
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

async function expectPlayable(device, id, token, turns) {
  const { home, games, setAside, unseated } = device.heldMatch(id);
  expect([home, games.map((it) => it.turns), setAside, unseated]).toEqual(["browser", turns, [], undefined]);
  await ask(inBrowser, "play_turns", id, token, 1);
  await device.sync();
  expect(device.heldGame(id).turns).toContain(`${turns.at(-1)} `);
}

const servedTurns = () => Object.values(world.server).map(({ turns }) => turns);

test("a file that was saved meanwhile goes on in another browser once the server has given the match up", async () => {
  const { device, player, id, token } = await beginOnServer();
  await ask(onServer, "play_turns", id, token, 1);
  await device.sync();
  const turns = servedTurns();
  world.answersLeft = 0;
  const file = await device.packEverything();
  world.answersLeft = Infinity;
  await device.moveToBrowser(player, id);

  const other = await launch();
  await other.restore(file, async () => true);
  await expectPlayable(other, id, token, turns);
});

test("a browser that restored the match and played on keeps it when the first takes it from the server", async () => {
  const { device, player, id, token } = await beginOnServer();
  const file = await device.packEverything();
  const other = await launch();
  await other.restore(file, async () => true);
  await ask(onServer, "play_turns", id, token, 1);
  await other.sync();
  expect(other.heldMatch(id).home).toBe(ROOT);
  const turns = servedTurns();

  await use(device).sync();
  await device.moveToBrowser(player, id);
  await use(other).sync();
  await expectPlayable(other, id, token, turns);
});
