import { IDBFactory, IDBObjectStore } from "fake-indexeddb";
import { openDB } from "idb";
import { afterEach, expect, test, vi } from "vitest";
import { launch, Storage } from "./testing/device";

const START = ".,.,./.,.,./.,.,. SN S 3";
const row = (id, version, turns, rematch = null) => ({
  id,
  version,
  turns,
  rematch,
  start: START,
  changed_at: version,
});
const FIRST_GAME = {
  id: "one",
  player: "first",
  version: 4,
  date: 1000,
  record: `[Game "Omba"]\n[Start "${START}"]\n[Result "S"]\n\n2:@b2 resign:N\n`,
  seat: "S",
  players: [
    { seat: "S", name: "", kind: "here" },
    { seat: "N", name: "Pip bot", kind: "bot", level: "pip" },
  ],
  winner: "S",
  result: "won",
  aided: [0],
  firstChoices: {},
  assessment: { tally: { "won.pip": 1 }, mistakes: [] },
};

/** A tab of 0.1, in the second game of a match. It keeps its databases open. */
async function oldTab() {
  const storage = { indexedDB: new IDBFactory(), localStorage: new Storage() };
  vi.stubGlobal("indexedDB", storage.indexedDB);
  const archive = await openDB("omba.v1.archive", 1, {
    upgrade: (it) => ["games", "totals", "removed"].map((name) => it.createObjectStore(name)),
  });
  const tables = await openDB("omba.v1.tables", 1, {
    upgrade: (it) => it.createObjectStore("tables", { keyPath: "id" }),
  });
  await archive.put("games", { game: FIRST_GAME }, ["first", "one"]);
  await tables.put("tables", row("one", 5, "2:@b2 resign:N", "two"));
  async function play(turns, version) {
    await tables.put("tables", row("two", version, turns));
    storage.localStorage["omba.v1.games"] = JSON.stringify([
      { id: "two", token: "t", seen: version, finished: false, gone: "lost", earlier: [{ id: "one", aided: [0] }] },
      { id: "one", token: "t", seen: 2, finished: true, archived: true },
    ]);
  }
  await play("1:@b3", 2);
  return { storage, play };
}

async function expectWhole(device, turns) {
  expect(await device.exportMatches("first")).toMatchObject([
    {
      home: "browser",
      token: "t",
      unseated: undefined,
      games: [{ id: "one", helped: [0], result: { outcome: "won", record: FIRST_GAME.record } }, { turns }],
      setAside: [],
      tables: [{ id: "one" }, { turns }],
    },
  ]);
  expect((await device.totalsOf("first")).overall).toEqual({ "won.pip": 1 });
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("a list, an archive and tables become one match, though it was marked as lost", async () => {
  await expectWhole(await launch((await oldTab()).storage), "1:@b3");
});

test.for([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
  "a migration whose storage fails from write %i on loses nothing",
  async (failing) => {
    const { storage } = await oldTab();
    let writes = 0;
    for (const name of ["put", "delete"]) {
      const real = IDBObjectStore.prototype[name];
      vi.spyOn(IDBObjectStore.prototype, name).mockImplementation(function (...values) {
        if (++writes >= failing) throw new DOMException("Cut off", "UnknownError");
        return real.apply(this, values);
      });
    }
    await launch(storage);
    vi.restoreAllMocks();
    await expectWhole(await launch(storage), "1:@b3");
  },
);

test("what an open tab of 0.1 plays afterwards is merged in", async () => {
  const { storage, play } = await oldTab();
  const device = await launch(storage);
  await play("1:@b3 2:@b2", 4);
  await device.migrate();
  await expectWhole(device, "1:@b3 2:@b2");
});

test("a deleted game doesn't come back, and the old list goes after a quiet day", async () => {
  const { storage } = await oldTab();
  await (await launch(storage)).deleteGame("first", "one");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 2 * 86_400_000 });
  const device = await launch(storage);
  expect([await device.allGames("first"), storage.localStorage["omba.v1.games"]]).toEqual([[], undefined]);
  expect(device.heldGame("two").turns).toBe("1:@b3");
});
