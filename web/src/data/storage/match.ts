/** A match as one player keeps it, and what follows from that. A single game is a match of one. */

import type * as Api from "../api/types";
import { EMPTY, readPosition } from "../position";
import { rivalOf } from "../rivals";
import type { Earned } from "./values/stars";

export const BROWSER = "browser";
/** Version 0.1 didn't note which server keeps a game. The first one that knows it becomes its home. */
export const SOME_SERVER = "server";
/** The wins that a match must take to give stars. */
export const RIVAL_MATCH = 3;

export type SeatedPlayer = Pick<Api.TableSeat, "seat" | "name" | "kind"> &
  Partial<Pick<Api.TableSeat, "level" | "program" | "wins" | "place" | "score" | "stand_in" | "leaving">>;

/** What a game's home last said of it. */
export interface Summary {
  start: string;
  /** Those that the token plays. */
  seats: Api.Seat[];
  players: SeatedPlayer[];
  status: Api.Table["status"];
  turn?: Api.Seat;
  winner?: Api.Seat;
  /** Its place in the series, from 1. */
  number?: number;
  /** The wins that take the match. */
  length?: number;
  matchWinner?: Api.Seat;
  rematch?: string;
  realDie?: boolean;
  event?: string;
}

export interface Result {
  /** "none" if nobody won, or no one seat was the player's. */
  outcome: "won" | "lost" | "none";
  /** It stops early if the player is out and the others haven't finished. */
  record: string;
  /** The player's own day, fixed once, so that travelling moves no totals. */
  day: string;
  assessment?: Api.Assessment;
}

/** Which of a token's seats is the player's. It is empty if they hold the table without one. */
export interface Own {
  seat?: Api.Seat;
  /** By this, the seat is found again in a changed line-up. */
  name?: string;
}

export interface Game {
  /** Its table's. */
  id: string;
  /** Its table's, or 0 while only the id is known. */
  version: number;
  /** When it last changed or first had a result, in milliseconds since 1970. */
  date: number;
  turns: string;
  /** What `turns` was before each undo. By these, an older copy is known to hold nothing new. */
  takenBack: string[];
  /** The indexes of the turns that came after a hint or an undo. */
  helped: number[];
  /** By a turn's index, the move chosen before the coach offered a second look. It is the one that counts. */
  firstChoices: Record<string, string>;
  /** How many turns the player has been shown. */
  seen: number;
  resultSeen: boolean;
  /** Only where seats were given to the device's players. Until there is a summary, it is that of the game before. */
  own?: Own;
  summary?: Summary;
  result?: Result;
  /** Its id stays, so that its table can't bring it back. */
  deleted?: boolean;
}

export interface Match {
  player: string;
  /** Where its tables are: `BROWSER`, a server's address or `SOME_SERVER`. A result from version 0.1 has none. */
  home?: string;
  /** Without one, only the results are left. */
  token?: string;
  /** The home gives the token no seat. It may again, if the player comes back or the server is restored. */
  unseated?: "gone";
  /** There may be a copy of this browser's match on the server. */
  copied?: boolean;
  /** The server has it only because Python hadn't arrived, and it is to be brought into this browser. */
  awaitsPython?: boolean;
  /** The server's tables, while a browser may take the match in. They count only once the server has given them up. */
  serverRows?: Api.Row[];
  games: Game[];
  /** Copies of games that diverged from the ones kept. They are left out of all totals. */
  setAside: Game[];
  /** The two stars for good play, once the coach has judged the match. */
  goodPlay?: boolean[];
}

/** A match as it is exported or imported, with its tables if a browser keeps them. */
export type Copy = Match & { tables?: Api.Row[] };

export const unknownGame = (id: string): Game => ({
  id,
  version: 0,
  date: 0,
  turns: "",
  takenBack: [],
  helped: [],
  firstChoices: {},
  seen: 0,
  resultSeen: false,
});

export const gameIn = (match: Match | undefined, id: string) => match?.games.find((game) => game.id === id);

export const lastGame = (match: Match) => match.games.at(-1) as Game;

export const withGame = (match: Match, id: string, change: (game: Game) => Partial<Game>): Match => ({
  ...match,
  games: match.games.map((game) => (game.id === id ? { ...game, ...change(game) } : game)),
});

export const isAtServer = ({ home }: Match) => Boolean(home) && home !== BROWSER;

export const dayOf = (date: number) =>
  new Date(date - new Date(date).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The player's own seat, unless several people shared the device and none was named as the player. */
export const seatIn = ({ own, summary }: Partial<Game>) =>
  own ? own.seat : summary?.seats.length === 1 ? summary.seats[0] : undefined;

export const recordOf = ({ result, summary, turns }: Game) =>
  result?.record ?? `[Start "${summary?.start ?? EMPTY}"]\n\n${turns}\n`;

export const endsMatch = ({ summary }: Game) =>
  summary?.status === "finished" && (!summary.length || Boolean(summary.matchWinner));

export const isOver = (match: Match) => endsMatch(lastGame(match));

/** Whether people on other devices play there. */
export const isShared = ({ summary }: Game) =>
  Boolean(summary?.players.some(({ seat, kind }) => kind !== "bot" && !summary.seats.includes(seat)));

export const isLeaving = ({ summary }: Game) =>
  Boolean(summary?.players.some(({ seat, leaving }) => leaving && summary.seats.includes(seat)));

/** Whether the player keeps someone waiting. Between the games of a match, everyone does. */
export function waitsForPlayer(game: Game): boolean {
  const { summary } = game;
  if (!summary || !isShared(game)) return false;
  if (summary.status === "finished") return !endsMatch(game) && !isLeaving(game);
  const mover = summary.players.find(({ seat }) => seat === summary.turn);
  return summary.status === "playing" && !mover?.stand_in && summary.seats.some((seat) => seat === summary.turn);
}

/** The rival, if one person and that rival are alone at the table. */
export function rivalIn(players: SeatedPlayer[]) {
  const isDuel = players.length === 2 && players.some(({ kind }) => kind === "here");
  return isDuel ? rivalOf(players.find(({ kind }) => kind === "bot")?.level) : undefined;
}

/** The rival whose stars this match plays for: it is long enough, by the standard rules, and all against them. */
export function starRival(match: Match) {
  const { summary } = lastGame(match);
  if (!summary || (summary.length ?? 0) < RIVAL_MATCH) return undefined;
  const rival = rivalIn(summary.players);
  if (match.games.some((it) => it.summary && rivalIn(it.summary.players) !== rival)) return undefined;
  const withoutSeats = (text: string) => JSON.stringify({ ...readPosition(text), seats: [], turn: "" });
  return withoutSeats(summary.start) === withoutSeats(EMPTY) ? rival : undefined;
}

/** The stars that a match has earned, once it is over. */
export function starsEarned(match: Match) {
  const last = lastGame(match);
  const rival = isOver(match) && seatIn(last) && starRival(match);
  if (!rival) return undefined;
  const [good = false, great = false] = match.goodPlay ?? [];
  return { rival, earned: [last.summary?.matchWinner === seatIn(last), good, great] as Earned };
}

/** Whether all of its games are here, without which good play can't be judged. */
export const isWhole = (match: Match) =>
  match.games.length === lastGame(match).summary?.number && match.games.every(({ result }) => result);

export const awaitsJudging = (match: Match) => Boolean(starsEarned(match)) && !match.goodPlay && isWhole(match);

/** Whether "Wrong face?" could still take the result back. */
export function isCorrectable(match: Match): boolean {
  const { summary, deleted } = lastGame(match);
  return Boolean(match.token && summary?.realDie && !summary.rematch && !deleted);
}

/** All that a game's assessment depends on. */
export const assessedBy = (game: Game) =>
  JSON.stringify([game.result?.record, seatIn(game), game.helped, game.firstChoices]);
