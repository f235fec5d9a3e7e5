import { expect, test, vi } from "vitest";
import { launch, ROOT } from "../../data/storage/testing/device";

const server = vi.hoisted(() => ({ fetchEventTables: vi.fn(), whoAt: async () => {} }));
vi.mock("../../data/api/events", () => server);
vi.mock("../../shared/invite/JoinForm", () => ({}));

const HOUR = 3600_000;

/** As Omba 0.1 archived it. The game's id is its opponent's name in small letters. */
const archived = (name, hour, kind = "guest", own = "Mara") => ({
  id: name.toLowerCase(),
  date: hour * HOUR,
  record: `[South "${own}"]\n[North "${name}"]\n[Result "S"]\n\n2:@b2 resign:N\n`,
  seat: "S",
  players: [
    { seat: "S", name: own, kind: "guest" },
    { seat: "N", name, kind },
  ],
  winner: "S",
  result: "won",
});

const GAMES = [
  archived("Earlier", 1),
  archived("Gran", 47, "here"),
  archived("Cousin", 47, "guest", "Mimi"),
  archived("Classmate", 48),
  archived("Finalist", 49),
  archived("Later", 50),
];
const PLACE = { id: "class", token: "t", name: "Class", player: "p1", pupil: "Mara", table: "finalist" };

async function tabletWith(place) {
  const device = await launch();
  const { keepEvent, keptEvent } = await import("../../data/storage/values/events");
  const { fromFinished } = await import("../../data/storage/version1");
  const { checkPlace, noteDeletion } = await import("./deletion");
  await keepEvent(place);
  await device.importMatches(GAMES.map((game) => fromFinished("first", game)));
  server.fetchEventTables.mockRejectedValue(new device.Refusal({ code: "no_table" }));
  async function namesLostByDeletion() {
    await noteDeletion("first", keptEvent(place.id));
    expect((await device.allGames("first")).map(({ result }) => result.outcome)).toEqual(GAMES.map(() => "won"));
    const stored = JSON.stringify(await device.exportMatches("first"));
    return GAMES.map(({ players }) => players[1].name).filter((name) => !stored.includes(name));
  }
  return { device, check: () => checkPlace("first", keptEvent(place.id)), namesLostByDeletion };
}

test("an event that is still there says which games from 0.1 are its own", async () => {
  const { device, check, namesLostByDeletion } = await tabletWith(PLACE);
  server.fetchEventTables.mockRejectedValueOnce(new device.Refusal());
  await expect(check()).rejects.toMatchObject({ code: "offline" });
  server.fetchEventTables.mockResolvedValueOnce(["earlier", "finalist"]);
  await check();
  expect(await namesLostByDeletion()).toEqual(["Earlier", "Finalist"]);
});

test.each([
  ["was deleted before it could say", {}, ["Classmate", "Finalist"]],
  ["was joined with a later version", { home: ROOT }, []],
  ["the player hosted", { player: null, table: undefined, finishedAt: 49 * HOUR }, []],
  ["the pupil never played at", { table: undefined }, []],
])("the games from 0.1 that lose a name to an event that %s", async (_, changes, lost) => {
  const { namesLostByDeletion } = await tabletWith({ ...PLACE, ...changes });
  expect(await namesLostByDeletion()).toEqual(lost);
});
