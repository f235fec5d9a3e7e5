import { expect, test, vi } from "vitest";
import { launch } from "../../data/storage/testing/device";

const fetchEventTables = vi.hoisted(() => vi.fn());
vi.mock("../../data/api/events", () => ({ fetchEventTables }));
vi.mock("../../shared/invite/JoinForm", () => ({}));

/** As Omba 0.1 archived it. The game's id is its opponent's name in small letters. */
const archived = (name, kind) => ({
  id: name.toLowerCase(),
  date: 1000,
  record: `[South "Mara"]\n[North "${name}"]\n[Result "S"]\n\n2:@b2 resign:N\n`,
  seat: "S",
  players: [
    { seat: "S", name: "Mara", kind: "guest" },
    { seat: "N", name, kind },
  ],
  winner: "S",
  result: "won",
});

test("a deleted event's games from 0.1 lose their classmates' names, and no other game does", {
  timeout: 60_000,
}, async () => {
  const device = await launch();
  const { keepEvent } = await import("../../data/storage/values/events");
  const { fromFinished } = await import("../../data/storage/version1");
  const { noteDeletion } = await import("./membership");
  const [deleted, live] = ["deleted", "live"].map((id) => ({ id, token: id, name: id, player: "p1" }));
  for (const place of [deleted, live]) await keepEvent(place);
  const games = [archived("Classmate", "guest"), archived("Clubmate", "guest"), archived("Gran", "here")];
  await device.importMatches(games.map((game) => fromFinished("first", game)));
  async function names() {
    const stored = JSON.stringify(await device.exportMatches("first"));
    return ["Classmate", "Clubmate", "Gran", "Mara"].filter((name) => stored.includes(name));
  }

  fetchEventTables.mockRejectedValueOnce(new device.Refusal());
  await expect(noteDeletion("first", deleted)).rejects.toMatchObject({ code: "offline" });
  expect(await names()).toHaveLength(4);
  fetchEventTables.mockResolvedValueOnce(["clubmate"]);
  await noteDeletion("first", deleted);
  expect(await names()).toEqual(["Clubmate", "Gran", "Mara"]);
  await noteDeletion("first", live);
  expect(await names()).toEqual(["Gran", "Mara"]);
  expect((await device.allGames("first")).map(({ result }) => result.outcome)).toEqual(["won", "won", "won"]);
});
