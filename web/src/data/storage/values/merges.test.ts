import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { KeptEvent } from "./events";
import { mergeCards, mergeEvents, mergeProgress, mergeSets, mergeStars, mergeTries } from "./merges";
import type { Progress } from "./progress";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const plain = { noNullPrototype: true };
const key = fc.constantFrom("a", "b", "c");
const byKey = <T>(value: fc.Arbitrary<T>) => fc.dictionary(key, value, plain);
const day = fc.constantFrom("2026-12-01", "2026-12-02", "2030-01-01");
const small = fc.integer({ min: 1, max: 3 });
const tally = fc.tuple(fc.nat(4), fc.nat(4)).map(([won, lost]) => ({ tried: won + lost, won }));

/** Games that an early release counted, of which any may have been uncounted since. */
const GAMES = {
  a: { level: "casual", won: true },
  b: { level: "casual", won: false },
  c: { level: "strong", won: true },
};
const IDS = ["a", "b", "c"] as const;

function counting(counted: (keyof typeof GAMES)[]): Progress {
  const of = (level: string) => counted.map((id) => GAMES[id]).filter((it) => it.level === level);
  const results = ["casual", "strong"].map((level) => [
    level,
    { tried: of(level).length, won: of(level).filter((it) => it.won).length },
  ]);
  const uncounted = IDS.filter((id) => !counted.includes(id)).map((id) => [id, GAMES[id]]);
  return {
    results: Object.fromEntries(results),
    counted,
    uncounted: Object.fromEntries(uncounted),
    reviews: [],
    puzzles: {},
  };
}

const progress = fc
  .tuple(
    fc.subarray([...IDS]).map(counting),
    fc.record({ results: fc.dictionary(fc.constantFrom("casual", "strong"), tally, plain) }, { requiredKeys: [] }),
    fc.record({
      reviews: fc.uniqueArray(fc.record({ id: key, givenAway: small }, plain), { selector: (it) => it.id }),
      puzzles: fc.dictionary(fc.constantFrom("easy", "hard"), tally, plain),
      triedPuzzles: fc.uniqueArray(key),
      days: fc.uniqueArray(day),
    }),
  )
  .map(([early, other, rest]): Progress => ({ ...early, results: { ...early.results, ...other.results }, ...rest }));

const place = (id: string, player: string | null): KeptEvent => ({ id, token: `${id}-${player}`, name: id, player });
const event = fc
  .tuple(key, fc.constantFrom("mia", null), fc.record({ finishedAt: small }, { requiredKeys: [] }))
  .map(([id, player, end]) => ({ ...place(id, player), ...end }));

/** Sorts lists, whose order only says which entries this device has used last. */
const sorted = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (_, it) =>
    Array.isArray(it) && typeof it[0] !== "boolean"
      ? it.sort((a, b) => `${a.id ?? a}`.localeCompare(`${b.id ?? b}`))
      : it,
  );

function laws<T>(name: string, merge: (own: T, saved: T) => T, copy: fc.Arbitrary<T>) {
  const always = (sides: (a: T, b: T, c: T) => [unknown, unknown]) => () =>
    fc.assert(
      fc.property(copy, copy, copy, (a, b, c) => {
        const [left, right] = sides(a, b, c);
        expect(sorted(left)).toEqual(sorted(right));
      }),
    );
  describe(name, () => {
    test(
      "a copy adds nothing to itself",
      always((a) => [merge(a, a), a]),
    );
    test(
      "merging twice adds nothing",
      always((a, b) => [merge(merge(a, b), b), merge(a, b)]),
    );
    test(
      "either copy may be the device's",
      always((a, b) => [merge(a, b), merge(b, a)]),
    );
    test(
      "three copies may meet in any order",
      always((a, b, c) => [merge(merge(a, b), c), merge(a, merge(b, c))]),
    );
  });
}

laws(
  "stars",
  mergeStars,
  byKey(fc.tuple(fc.boolean(), fc.boolean(), fc.boolean())) as fc.Arbitrary<ReturnType<typeof mergeStars>>,
);
laws<number[]>("seen", mergeSets, fc.uniqueArray(fc.nat(9)));
laws("cards", mergeCards, byKey(fc.record({ stability: small, difficulty: small, tries: small, last: day, due: day })));
laws("tries", mergeTries, byKey(fc.record({ after: small, solved: fc.boolean(), day })));
laws("progress", mergeProgress, progress);
laws<KeptEvent[]>("events", mergeEvents, fc.uniqueArray(event, { selector: (it) => it.id }));

test("no star is lost", () => {
  const merged = mergeStars({ pip: [true, false, false] }, { pip: [false, false, true], otto: [true, false, false] });
  expect(merged).toEqual({ pip: [true, false, true], otto: [true, false, false] });
});

test("a result that either copy has uncounted stays out", () =>
  fc.assert(
    fc.property(fc.subarray([...IDS]), fc.subarray([...IDS]), (own, saved) => {
      const left = counting(own.filter((id) => saved.includes(id)));
      expect(mergeProgress(counting(own), counting(saved))).toMatchObject(left);
    }),
  ));

test("puzzles that both copies count are counted once", () => {
  const after = (tried: number, won: number) => ({ ...counting([]), puzzles: { easy: { tried, won } } });
  expect(mergeProgress(after(5, 3), after(2, 1)).puzzles).toEqual({ easy: { tried: 5, won: 3 } });
});

test("a memory made under a wrong date doesn't replace a later try", () => {
  const memory = (tries: number, last: string) => ({ a: { stability: 1, difficulty: 1, tries, last, due: last } });
  expect(mergeCards(memory(2, "2026-12-01"), memory(1, "2030-01-01"))).toEqual(memory(2, "2026-12-01"));
});

test("a place that is gone stays gone, unless the file has another", () => {
  const gone: KeptEvent = { ...place("a", "mia"), gone: "removed" };
  expect(mergeEvents([gone], [place("a", "mia")])).toEqual([gone]);
  expect(mergeEvents([gone], [place("a", "ben")])).toEqual([place("a", "ben")]);
  expect(mergeEvents([place("a", "mia")], [place("a", "ben")])).toEqual([place("a", "mia")]);
  expect(mergeEvents([place("a", "mia")], [place("a", null)])).toEqual([place("a", null)]);
});
