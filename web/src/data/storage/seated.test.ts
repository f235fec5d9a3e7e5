/** Several of a device's players at one table. */

import { expect, test, vi } from "vitest";
import { current, launch, ROOT, use } from "./testing/device";
import { ask, idOf, inBrowser, onServer, resetWorld } from "./testing/hosts";

const PEOPLE = ["Ada", "Ben"];

/** The first player sets up a game for Ada, a guest and Ben. */
async function beginAsFamily() {
  resetWorld();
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

test("each keeps their own seat, result and help through a changed line-up, a move and a restore", async () => {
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

test("one player's forgetting leaves the game and the tally to the others", async () => {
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

test("a result that a link brought without its seat counts for the player once a file names the seat", async () => {
  resetWorld();
  const tablet = await launch();
  const seats = PEOPLE.map((name) => ({ kind: "here", name }));
  const seated = PEOPLE.map((name) => idOf(tablet, name));
  const { token, table } = await ask(onServer, "create_table", { seats, match: 3 });
  await tablet.keepForPlayers(table, token, { home: ROOT }, seated);
  await tablet.sync();

  const phone = await launch();
  await phone.takeLinkedSeat(idOf(phone, "Ben"), table.id, token, 0, []);
  const first = await finish(onServer, table.id, token);
  const second = await finish(onServer, (await ask(onServer, "rematch", table.id, token)).id, token);
  const file = await phone.packEverything();

  await use(tablet).restore(file, async () => true);
  await tablet.sync();
  for (const [name, seat] of Object.entries({ Ada: "S", Ben: "N" }))
    expect(await resultsOf(tablet, name)).toEqual([first, second].map((it) => [seat, outcomeAt(it, seat), []]));
});

test("a match that one of them puts on the server isn't taken from it for another", async () => {
  resetWorld();
  const device = await launch();
  const [ada, ben] = PEOPLE.map((name) => idOf(device, name));
  const { token, table } = await ask(onServer, "create_table", { seats: [{ kind: "here" }, { kind: "here" }] });
  await device.keepForPlayers(table, token, { home: ROOT, awaitsPython: true }, [ada, ben]);
  await device.sync();
  await device.moveToServer(ada, table.id);
  await device.moveToBrowser(ben, table.id);
  expect([device.heldMatch(table.id, ada).home, await inBrowser.rows()]).toEqual([ROOT, {}]);
});

/** The first player sets up a game for Ada and a distant friend. */
async function beginWithFriend(wanted) {
  resetWorld();
  const device = await launch();
  const ada = idOf(device, "Ada");
  const seats = [{ kind: "here", name: "Ada" }, { kind: "open" }];
  const { token, table } = await ask(onServer, "create_table", { seats, ...wanted });
  await device.keepForPlayers(table, token, { home: ROOT }, [ada]);
  const friend = await ask(onServer, "join", table.id, { name: "Friend" });
  await device.sync();
  const hasLeft = async () => (await ask(onServer, "table", table.id)).seats[0].kind === "open";
  return { device, ada, token, id: table.id, friend, hasLeft };
}

test.each([
  ["first", false],
  ["Ada", true],
])("a friend is told when the seat's own player forgets the game (%s)", async (who, isTold) => {
  const { device, ada, id, hasLeft } = await beginWithFriend();
  await device.forgetMatch(device.heldMatch(id, who === "Ada" ? ada : who));
  expect(await hasLeft()).toBe(isTold);
});

test("a friend is told when the seat's player is removed", async () => {
  const { device, ada, hasLeft } = await beginWithFriend();
  device.removePlayer(ada);
  await expect.poll(hasLeft, { timeout: 30_000 }).toBe(true);
});

test("a game that several players hold counts once in the app's badge", async () => {
  const { device } = await beginWithFriend();
  navigator.setAppBadge = vi.fn(async () => {});
  device.keepBadge();
  expect(navigator.setAppBadge).toHaveBeenCalledWith(1);
});

test("wins against a friend earn no star from the rival who takes their seat", async () => {
  const { device, ada, token, id, friend } = await beginWithFriend({ match: 3 });
  const seats = [
    { kind: "kept", seat: "S" },
    { kind: "bot", level: "mora" },
  ];
  let table = await ask(onServer, "table", id);
  for (const wanted of [{}, { seats }]) {
    await ask(onServer, "act", table.id, friend.token, { action: "resign", version: table.version });
    table = await ask(onServer, "rematch", table.id, token, wanted);
  }
  while (!(await finish(onServer, table.id, token)).match_winner)
    table = await ask(onServer, "rematch", table.id, token);
  expect(device.heldGame(table.id, ada).summary.matchWinner).toBe("S");
  expect(device.starsFrom("mora", ada)).toEqual([false, false, false]);
});

test("one sync brings each of them a game that was begun and finished elsewhere", async () => {
  resetWorld();
  const device = await launch();
  const seats = PEOPLE.map((name) => ({ kind: "here", name }));
  const { token, table } = await ask(onServer, "create_table", { seats, match: 3 });
  await device.keepForPlayers(
    table,
    token,
    { home: ROOT },
    PEOPLE.map((name) => idOf(device, name)),
  );
  await finish(onServer, table.id, token);
  await finish(onServer, (await ask(onServer, "rematch", table.id, token)).id, token);
  for (const name of PEOPLE) expect(await resultsOf(device, name)).toHaveLength(2);
});
