import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readGames, writeGames } from "./linkedGames";
import { BROWSER, lastGame, unknownGame } from "./match";
import { merge } from "./merge";

vi.mock("./values/stars", () => ({ RIVALS: [] }));

const SERVER = "https://club.example";
const game = (turns, changes = {}) => ({ ...unknownGame("g1"), version: 1 + turns.length, date: 1, turns, ...changes });
const match = (games, home = BROWSER) => ({ player: "mia", token: "t", home, games, setAside: [] });
const FINISHED = { summary: { status: "finished" } };
const linesOf = ({ games, setAside }) => [...games, ...setAside].map(({ id, turns }) => `${id} ${turns} `);

const turns = fc.array(fc.constantFrom("a", "b"), { maxLength: 4 }).map((it) => it.join(" "));
const helped = fc.subarray([0, 1, 2]);
/** A first game that may be finished. Its rematch has an id of its own on each device. */
const copies = (home) =>
  fc
    .tuple(turns, helped, fc.nat(3), fc.option(turns), fc.constantFrom("x", "y"))
    .map(([first, helped, date, second, device]) => {
      const one = game(first, { helped, date, ...(second !== null && FINISHED) });
      return match(second === null ? [one] : [one, game(second, { id: `${device}${first}`, date })], home);
    });
const pairs = [copies(BROWSER), fc.oneof(copies(BROWSER), copies(SERVER))];
const check = (predicate) => fc.assert(fc.property(...pairs, predicate), { seed: 1, numRuns: 2000 });

test("the order doesn't matter", () => check((a, b) => void expect(merge(a, b)).toEqual(merge(b, a))));

test("merging twice adds nothing", () =>
  check((a, b) => {
    const both = merge(a, b);
    for (const again of [a, b, both]) expect(linesOf(merge(both, again))).toEqual(linesOf(both));
  }));

test("every turn of both copies is kept", () =>
  check((a, b) => {
    const kept = linesOf(merge(a, b));
    for (const line of [...linesOf(a), ...linesOf(b)].filter((it) => !it.endsWith("  ")))
      expect(kept.some((it) => it.startsWith(line))).toBe(true);
  }));

test.for([
  ["a server's", match([game("a b")], SERVER), match([game("a a b", { ...FINISHED, date: 9 })])],
  ["a finished one", match([game("a b", FINISHED)]), match([game("a a b", { date: 9 })])],
  ["the one changed last", match([game("a b", { date: 9 })]), match([game("a a b")])],
])("of two copies that went different ways, %s goes on", ([, main, other]) => {
  const both = merge(other, main);
  expect([both.home, lastGame(both).turns, both.setAside.map(({ turns }) => turns)]).toEqual([
    main.home,
    "a b",
    ["a a b"],
  ]);
});

test("an undo stands against an older copy, but not against turns that it never saw", () => {
  const undone = match([game("a", { version: 9, date: 9, takenBack: ["a b"] })]);
  expect(linesOf(merge(undone, match([game("a b")])))).toEqual(["g1 a "]);
  expect(linesOf(merge(undone, match([game("a b b")])))).toEqual(["g1 a b b "]);
});

test("a link brings the help of every game to a device that has only the last", () => {
  const games = [game("a", { helped: [0, 4], firstChoices: { 2: "@a1", 6: "b1-c2" } }), game("b", { id: "g2" })];
  const linked = readGames(`See https://club.example/#/table/g2/token/${writeGames(games)}.`, "g2");
  const both = merge(match([games[1]], SERVER), match(linked, SERVER));
  expect(both.games).toMatchObject([{ id: "g1", helped: [0, 4], firstChoices: games[0].firstChoices }, { turns: "b" }]);
});
