/** The matches in a saved file, and the games in one of version 1. */

import * as v from "valibot";
import type { Level, Row } from "../../api/types";
import { SEATS } from "../../position";
import { BROWSER, SOME_SERVER } from "../match";
import { LONGEST_NAME } from "../values/players";
import { day, figure, flag, id, like, list, maybe, record, text, time, token, whole } from "./schemas";

/** A game has 1,000 turns at most. */
const LONGEST_RECORD = 20_000;

const seat = v.picklist(SEATS);
const turns = list(whole(), 1000);
const choices = record(like(/^\d{1,4}$/), text());
const level = v.pipe(
  id,
  v.transform((it) => it as Level),
);

const mistake = v.object({
  turn: whole(),
  position: text(),
  roll: whole(6, 1),
  played: text(),
  loss: figure,
  exact: flag,
  idea: id,
});

const assessment = v.object({ tally: record(v.string(), figure), mistakes: list(mistake, 1000) });
const outcome = v.picklist(["won", "lost", "none"]);

const players = list(
  v.object({
    seat,
    name: text(LONGEST_NAME),
    kind: v.picklist(["here", "bot", "open", "guest"]),
    level: maybe(level),
    wins: maybe(whole()),
    place: v.nullish(whole()),
    score: maybe(whole()),
    ...v.entriesFromList(["program", "stand_in", "leaving"], maybe(flag)),
  }),
  4,
  1,
);

/** The types that Python's own check of a table takes on trust. The table is Python's, so it is kept whole. */
const row = v.pipe(
  v.looseObject({
    id,
    host: text(),
    version: whole(),
    game: whole(),
    takebacks: whole(),
    match: v.nullish(whole()),
    roll: v.nullish(whole()),
    rematch: v.nullish(id),
    hints: flag,
    finished: flag,
    seating: whole(),
    waiting_since: figure,
    changed_at: figure,
    players: v.array(
      v.looseObject({
        name: text(),
        earlier_wins: whole(),
        earlier_score: v.optional(whole()),
        undo_floor: whole(),
        leaving: flag,
      }),
    ),
  }),
  v.transform((it) => it as unknown as Row),
);

const game = v.object({
  id,
  version: whole(),
  date: time,
  turns: text(LONGEST_RECORD),
  takenBack: v.array(text(LONGEST_RECORD)),
  helped: turns,
  firstChoices: choices,
  seen: whole(),
  resultSeen: flag,
  own: maybe(v.object({ seat: maybe(seat), name: maybe(text()) })),
  summary: maybe(
    v.object({
      start: text(),
      seats: list(seat, 4),
      players,
      status: v.picklist(["waiting", "playing", "finished"]),
      ...v.entriesFromList(["turn", "winner", "matchWinner"], maybe(seat)),
      ...v.entriesFromList(["number", "length"], maybe(whole())),
      ...v.entriesFromList(["rematch", "event"], maybe(id)),
      realDie: maybe(flag),
    }),
  ),
  result: maybe(v.object({ outcome, record: text(LONGEST_RECORD), day, assessment: maybe(assessment) })),
  deleted: maybe(flag),
});

const match = v.object({
  home: maybe(v.union([v.picklist([BROWSER, SOME_SERVER]), like(/^https?:\/\/[^\s#?]{1,500}$/)])),
  token: maybe(token),
  unseated: maybe(v.literal("gone")),
  awaitsPython: maybe(flag),
  serverRows: maybe(v.array(row)),
  games: v.pipe(
    list(game, 1000, 1),
    v.check((games) => new Set(games.map((it) => it.id)).size === games.length),
  ),
  setAside: v.array(game),
  goodPlay: maybe(list(flag, 2, 2)),
  tables: v.optional(v.array(row), []),
});

const marks = { id, aided: maybe(turns), firstChoices: maybe(choices) };

const finishedInVersion1 = v.object({
  ...marks,
  file: text(),
  date: time,
  seat: maybe(seat),
  players,
  winner: maybe(seat),
  result: outcome,
  version: maybe(whole()),
  assessment: maybe(assessment),
});

const unfinishedInVersion1 = v.object({
  ...marks,
  token,
  seen: whole(),
  earlier: maybe(v.array(v.object(marks))),
  /** There is none if a server keeps the table. */
  table: maybe(row),
});

/** The games' part of a saved player's schema. */
export const gameFields = {
  matches: maybe(v.array(match)),
  games: maybe(v.array(finishedInVersion1)),
  unfinished: maybe(list(unfinishedInVersion1, 5000)),
};
export type SavedGames = v.InferOutput<v.ObjectSchema<typeof gameFields, undefined>>;
