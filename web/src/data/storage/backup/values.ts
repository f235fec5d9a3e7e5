/**
 * Each of a player's values, other than their matches, with its schema and its merge.
 *
 * These stay on their device, and are not saved: `joining` and `entering`, the keys of requests that are under way,
 * `guest-name`, which fills in a form, `record`, the text that was last opened for review, `left-events`, which the
 * page still asks after, and `visits-forgotten`, which is about its tabs' history.
 */

import * as v from "valibot";
import type { Level } from "../../api/types";
import { seen, upNext } from "../puzzles";
import { cards, tries } from "../values/cards";
import { events } from "../values/events";
import { mergeCards, mergeEvents, mergeProgress, mergeSets, mergeStars, mergeTries } from "../values/merges";
import { MOST_CUBES, type Plan, plans } from "../values/plans";
import { folder } from "../values/players";
import { GRADES, progress } from "../values/progress";
import { SPEEDS, SWITCHES, settings, THEMES } from "../values/settings";
import { RIVALS, stars } from "../values/stars";
import { readStored, type Stored } from "../values/stored";
import { savedId } from "./identity";
import { day, figure, flag, id, list, maybe, record, text, time, token, whole } from "./schemas";

/** By their ids in a saved file, the players' ids in this browser. */
type IdsHere = Map<string, string>;

interface Value<T, Saved> {
  store: { of(player: string): Stored<T> };
  schema: v.GenericSchema<unknown, Saved>;
  /** `chosen` says that the player here has stored a value of their own. */
  merge(own: T, saved: Saved, chosen: boolean, idsHere: IdsHere): T;
  /** What goes into the file, where that differs from what is stored. */
  pack?(own: T): unknown;
}

const value = <T, Saved>(declared: Value<T, Saved>) => declared as Value<unknown, unknown>;

/** A value chosen on this device is kept. The file's is used only if the player has chosen none. */
const choice = <T>(store: Value<T, T>["store"], schema: v.GenericSchema<unknown, Partial<NoInfer<T>>>) =>
  value({ store, schema, merge: (own, saved, chosen) => (chosen ? own : { ...own, ...saved }) });

const positive = v.pipe(figure, v.gtValue(0));
const tally = v.pipe(
  v.object({ tried: whole(), won: whole() }),
  v.check(({ tried, won }) => won <= tried),
);

const plan = v.object({
  players: list(
    v.object({
      kind: v.picklist(["here", "bot", "open"]),
      name: text(),
      id: maybe(id),
      level: v.pipe(
        id,
        v.transform((it) => it as Level),
      ),
    }),
    4,
    2,
  ),
  first: v.union([whole(3), v.literal("random")]),
  cubes: whole(MOST_CUBES, 1),
  ...v.entriesFromList(["reroll", "anyEntrance", "realDie", "hints"], flag),
  match: whole(),
  patience: v.nullish(figure),
});

const withIds = (plan: Plan, idFor: (id: string) => string | undefined): Plan => ({
  ...plan,
  players: plan.players.map((it) => ({ ...it, id: it.id && idFor(it.id) })),
});

/** A choice whose seats name players, who may have other ids in the file than here. */
const setUp = (store: typeof plans.device) =>
  value({
    store,
    schema: plan,
    merge: (own, saved, chosen, idsHere) => (chosen ? own : withIds(saved, (id) => idsHere.get(id))),
    pack: (own) => withIds(own, savedId),
  });

/** By their names in the browser's storage, which are also their names in a saved file. */
const VALUES = {
  settings: choice(
    settings,
    v.partial(
      v.object({
        language: text(20),
        theme: v.picklist(THEMES),
        speed: v.picklist(SPEEDS),
        ...v.entriesFromList(SWITCHES, flag),
      }),
    ),
  ),
  puzzle: choice(
    upNext,
    v.object({
      grade: v.picklist(GRADES),
      results: v.optional(list(flag, 10), []),
      seed: whole(undefined, -1),
      attempted: flag,
    }),
  ),
  "plan.computer": setUp(plans.computer),
  "plan.device": setUp(plans.device),
  "plan.friends": setUp(plans.friends),
  stars: value({
    store: stars,
    schema: record(v.picklist(RIVALS), v.strictTuple([flag, flag, flag])),
    merge: (own, saved) => ({ ...own, ...mergeStars(own, saved) }),
  }),
  progress: value({
    store: progress,
    schema: v.object({
      results: v.optional(record(id, tally), {}),
      counted: v.optional(v.array(text()), []),
      uncounted: v.optional(record(text(), v.object({ level: id, won: flag }))),
      reviews: v.optional(v.array(v.object({ id: text(), givenAway: figure })), []),
      puzzles: v.optional(record(v.picklist(GRADES), tally), {}),
      triedPuzzles: v.optional(v.array(text())),
      days: v.optional(v.array(day)),
      revealed: v.optional(v.array(day)),
    }),
    merge: mergeProgress,
  }),
  seen: value({ store: seen, schema: v.array(whole()), merge: (own, saved) => mergeSets(own, saved) }),
  cards: value({
    store: cards,
    schema: record(
      text(),
      v.object({ stability: positive, difficulty: positive, tries: whole(undefined, 1), last: day, due: day }),
    ),
    merge: mergeCards,
  }),
  tries: value({
    store: tries,
    schema: record(text(), v.object({ after: whole(), solved: flag, day })),
    merge: mergeTries,
  }),
  events: value({
    store: events,
    schema: list(
      v.object({
        id,
        token,
        name: text(),
        player: v.nullish(id, null),
        pupil: maybe(text()),
        home: maybe(text(2000)),
        finishedAt: maybe(time),
      }),
      5000,
    ),
    merge: mergeEvents,
    pack: (own) => own.flatMap(({ gone, table: _, ...event }) => (gone ? [] : [event])),
  }),
};

const declared = Object.entries(VALUES);
const isStored = (player: string, name: string) => readStored(folder(player) + name) !== undefined;

/** The values' part of a saved player's schema. */
export const valueFields = Object.fromEntries(declared.map(([name, { schema }]) => [name, maybe(schema)]));

export function packValues(player: string): Record<string, unknown> {
  const own = declared.filter(([name]) => isStored(player, name));
  return Object.fromEntries(
    own.map(([name, { store, pack = (it: unknown) => it }]) => [name, pack(store.of(player).value)]),
  );
}

/** `saved` has passed `valueFields`. Where it takes the place of a vacant player, its choices stand. */
export async function restoreValues(player: string, saved: Record<string, unknown>, vacant: boolean, idsHere: IdsHere) {
  const updates = declared.map(([name, { store, merge }]) => {
    if (saved[name] === undefined) return undefined;
    const chosen = !vacant && isStored(player, name);
    return store.of(player).update((own) => merge(own, saved[name], chosen, idsHere));
  });
  await Promise.all(updates);
}
