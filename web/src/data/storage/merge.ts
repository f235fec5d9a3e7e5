/** Pure functions that merge two copies of a match, and update a match from where its tables are stored. */

import type { Row, Seat, Table } from "../api/types";
import { readPosition } from "../position";
import {
  assessedBy,
  BROWSER,
  dayOf,
  endsMatch,
  type Game,
  gameIn,
  isAtServer,
  isLeaving,
  lastGame,
  type Match,
  type Own,
  type Result,
  type SeatedPlayer,
  SOME_SERVER,
  type Summary,
  unknownGame,
  withGame,
} from "./match";

const beginsWith = (turns: string, start: string) => !start || `${turns} `.startsWith(`${start} `);

/** Whether a game has every turn of another copy of it, or has taken back those that it lacks. */
const contains = (game: Game | undefined, copy: Game) =>
  game?.id === copy.id && [game.turns, ...game.takenBack].some((turns) => beginsWith(turns, copy.turns));

const longest = (lines: string[]) =>
  [...new Set(lines)].filter((line, _, all) => !all.some((it) => it !== line && beginsWith(it, line))).sort();

/** Of two copies from servers, the later version holds all that counts. */
function covers(match: Match, other: Match): boolean {
  const copy = lastGame(other);
  const game = gameIn(match, copy.id);
  return game && isAtServer(match) && isAtServer(other) ? game.version >= copy.version : contains(game, copy);
}

/** Whether a match is a later state of the other copy. */
export const isAhead = (match: Match, other: Match) =>
  covers(match, other) && (!covers(other, match) || lastGame(match).version > lastGame(other).version);

/** The copy to keep playing. Each criterion only breaks a tie in those before it. */
function goesOn(a: Match, b: Match): Match {
  const reasons = (match: Match, other: Match) => [
    match.home === BROWSER && Boolean(other.awaitsPython),
    isAtServer(match) && Boolean(other.home),
    isAhead(match, other),
    isAtServer(match),
    match.games.filter(({ summary }) => summary?.status === "finished").length,
    Math.max(...match.games.map(({ date }) => date)),
    match.home !== SOME_SERVER,
  ];
  const [forA, forB] = [reasons(a, b), reasons(b, a)];
  const lead = forA.map((reason, at) => Number(reason) - Number(forB[at])).find(Boolean);
  // Between equals any order will do, if merging doesn't change it.
  const order = (match: Match) => JSON.stringify([match.games.map(({ id, turns }) => [id, turns]), match]);
  return (lead ? lead > 0 : order(a) > order(b)) ? a : b;
}

/** Keeps the assessment of any earlier state that had the same inputs. */
function reassessed(game: Game, ...earlier: Game[]): Game {
  const known = earlier.find((it) => it.result?.assessment && assessedBy(it) === assessedBy(game));
  return game.result ? { ...game, result: { ...game.result, assessment: known?.result?.assessment } } : game;
}

/** A game, with what an older copy knows about the same turns. */
function joined(game: Game, older: Game): Game {
  const agrees = beginsWith(game.turns, older.turns);
  const result = game.result ?? (game.turns === older.turns ? older.result : undefined);
  const first = result && older.result && (!game.result || older.date < game.date) ? older : game;
  const both: Game = {
    ...game,
    date: first.date,
    takenBack: longest([...game.takenBack, ...older.takenBack]),
    helped: [...new Set([...game.helped, ...(agrees ? older.helped : [])])].sort((a, b) => a - b),
    firstChoices: { ...(agrees && older.firstChoices), ...game.firstChoices },
    seen: Math.max(game.seen, agrees ? older.seen : 0),
    resultSeen: game.resultSeen || (older.resultSeen && game.turns === older.turns),
    own: game.own ?? older.own,
    summary: game.summary ?? older.summary,
    result: result && { ...result, day: first.result?.day ?? result.day },
    // Only a copy that has the game itself brings it back.
    deleted:
      (game.deleted || older.deleted) && [game, older].every((it) => it.deleted || !it.version) ? true : undefined,
  };
  return reassessed(both, game, older);
}

/** Without the copies that hold no turn of their own. */
function withSetAside(match: Match, copies: Game[]): Match {
  const order = (game: Game) => `${game.id} ${game.turns} ${Boolean(game.result)} ${game.date}`;
  const setAside = copies
    .filter((copy) => copy.turns && !copy.deleted && !contains(gameIn(match, copy.id), copy))
    .sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)))
    .filter((copy, at, all) => !all.slice(at + 1).some((it) => it.id === copy.id && beginsWith(it.turns, copy.turns)))
    .map((copy) => reassessed(copy));
  return { ...match, setAside };
}

/** The player's seat among those of a token, found by their name. */
function ownAmong(held: SeatedPlayer[], own: Own): Own {
  const named = held.filter(({ name }) => name === own.name);
  const { seat, name } = named.find(({ seat }) => seat === own.seat) ?? named[0] ?? {};
  return { seat, name };
}

function withOwn(game: Game, own: Own): Game {
  const { summary, result } = game;
  if (!summary) return { ...game, own };
  const held = summary.players.filter(({ seat }) => summary.seats.includes(seat));
  const found = ownAmong(held, own);
  if (!result || !found.seat || !summary.winner) return { ...game, own: found };
  return { ...game, own: found, result: { ...result, outcome: summary.winner === found.seat ? "won" : "lost" } };
}

/** A link doesn't say which of its token's seats is the player's. Another copy may, for a game and those after it. */
function withOwnSeats(match: Match, other: Match): Match {
  let own: Own | undefined;
  const games = match.games.map((game) => {
    own = game.own ?? gameIn(other, game.id)?.own ?? own;
    return own && !game.own ? withOwn(game, own) : game;
  });
  return { ...match, games };
}

/**
 * One match from two copies that share a game. Merging twice adds nothing, and the order doesn't matter. A turn that
 * the result doesn't go on with is set aside, unless a later copy took it back.
 */
export function merge(one: Match, another: Match): Match {
  const [a, b] = [withOwnSeats(one, another), withOwnSeats(another, one)];
  const main = goesOn(a, b);
  const other = main === a ? b : a;
  const byVersion = isAtServer(main) && isAtServer(other);
  const firstShared = other.games.findIndex(({ id }) => id === main.games[0]?.id);
  const earlier = other.games.slice(0, Math.max(firstShared, 0));
  const diverged = other.games.filter((copy) => !earlier.includes(copy) && !gameIn(main, copy.id));
  const games = main.games.map((game) => {
    const copy = gameIn(other, game.id);
    if (!copy) return game;
    if (!game.version || (byVersion && copy.version > game.version)) return joined(copy, game);
    if (byVersion || contains(game, copy)) return joined(game, copy);
    diverged.push(copy);
    // The turns that they share were played with the same help.
    return joined(game, { ...sharedStart(copy, game), deleted: game.deleted });
  });
  const seated = [main, other].filter(({ token }) => token);
  const merged: Match = {
    player: main.player,
    home: main.home ?? other.home,
    token: seated[0]?.token,
    unseated: seated.every(({ unseated }) => unseated) ? seated[0]?.unseated : undefined,
    copied: main.copied || other.copied,
    awaitsPython: (main.awaitsPython && other.awaitsPython) || undefined,
    serverRows: isAtServer(main) ? (main.serverRows ?? other.serverRows) : undefined,
    games: [...earlier, ...games],
    setAside: [],
    goodPlay: main.goodPlay ?? (lastGame(main).turns === lastGame(other).turns ? other.goodPlay : undefined),
  };
  return withSetAside(merged, [...main.setAside, ...other.setAside, ...diverged]);
}

/** A copy's helped turns, up to where it diverges from the game. */
function sharedStart(copy: Game, game: Game): Game {
  const [turns, others] = [game.turns.split(" "), copy.turns.split(" ")];
  const parting = others.findIndex((turn, at) => turn !== turns[at]);
  const count = parting < 0 ? others.length : parting;
  return {
    ...unknownGame(copy.id),
    own: copy.own,
    helped: copy.helped.filter((turn) => turn < count),
    firstChoices: Object.fromEntries(Object.entries(copy.firstChoices).filter(([turn]) => Number(turn) < count)),
  };
}

/**
 * One player's entry of a match that several share. The home and the turns are common to all, and the seats, results
 * and marks are the player's. Where the turns are news to them, the next sync brings the result.
 */
export function entryFor(shared: Match, entry: Match): Match {
  const joinedAt = shared.games.findIndex(({ id }) => gameIn(entry, id));
  let own = joinedAt < 0 ? lastGame(entry).own && {} : undefined;
  const games = shared.games.slice(Math.max(joinedAt, 0)).map((game): Game => {
    const { id, version, turns, takenBack, date } = game;
    const known = gameIn(entry, id) ?? { ...unknownGame(id), date };
    own = known.own ?? own;
    const kept = beginsWith(turns, known.turns) ? known : { ...sharedStart(known, game), date };
    return { ...kept, own, version, turns, takenBack };
  });
  const goodPlay = lastGame(shared).turns === lastGame(entry).turns ? entry.goodPlay : undefined;
  return withSetAside({ ...shared, player: entry.player, games, goodPlay }, [...entry.setAside, ...entry.games]);
}

/** A later state of a game, from its own home. */
function advanced(game: Game, version: number, turns: string): Game {
  const takenBack = beginsWith(turns, game.turns) ? game.takenBack : longest([...game.takenBack, game.turns]);
  return { ...game, version, turns, takenBack };
}

/** The match as its tables in this browser have it. A bot may have moved since the match was last written. */
export const withTables = (match: Match, tables: Row[]): Match =>
  tables.reduce(
    (next, row) =>
      withGame(next, row.id, (game) =>
        row.version > game.version
          ? {
              ...advanced(game, row.version, row.turns),
              date: game.result ? game.date : Math.round(1000 * row.changed_at),
            }
          : {},
      ),
    match,
  );

/** What a home says of one of its games, to the player of these seats. */
export interface TableUpdate {
  table: Table;
  seats: Seat[];
  /** Once the game has an outcome. */
  record?: string;
}

export const turnsOf = (table: Table) => table.turns.map(({ text }) => text).join(" ");

/** The player's seat at this table. A new game may have another line-up than the one before. */
function ownIn({ table, seats }: TableUpdate, { own, summary }: Partial<Game>): Own | undefined {
  if (!own) return undefined;
  const held = table.seats.filter(({ seat }) => seats.includes(seat));
  if (!summary) return ownAmong(held, own);
  const { seat, name } = held.find(({ seat }) => seat === own.seat) ?? {};
  return { seat, name };
}

/** How the game has ended for the player. They have lost as soon as they are out. */
export function outcomeOf(update: TableUpdate, game: Partial<Game> = {}): Result["outcome"] | undefined {
  const { table } = update;
  const own = ownIn(update, game);
  const seats = update.seats.filter((seat) => !own || seat === own.seat);
  const isOut = !readPosition(table.position).seats.some((seat) => seats.includes(seat));
  if (!seats.length || (table.status !== "finished" && !isOut)) return undefined;
  return seats.length > 1 ? "none" : isOut ? "lost" : table.winner === seats[0] ? "won" : "none";
}

const summaryOf = ({ table, seats }: TableUpdate): Summary => ({
  start: table.start,
  seats,
  players: table.seats.map(({ seat, name, kind, level, program, wins, place, score, stand_in, leaving }) => {
    return { seat, name, kind, level, program, wins, place, score, stand_in, leaving };
  }),
  status: table.status,
  turn: table.turn,
  winner: table.winner ?? undefined,
  number: table.game,
  length: table.match ?? undefined,
  matchWinner: table.match_winner ?? undefined,
  rematch: table.rematch ?? undefined,
  realDie: table.dice === "entered",
  event: table.event ?? undefined,
});

/** The match after an update from its home. An outdated update changes nothing. */
export function withUpdate(match: Match, update: TableUpdate, now: number): Match {
  const { table, record } = update;
  const old = gameIn(match, table.id);
  const told = old && { ...old, turns: turnsOf(table) };
  if (!old || !told || (table.version < old.version && contains(old, told))) return match;
  // A home that has gone back, as to a backup, has taken nothing back.
  const diverged = table.version <= old.version && !contains(old, told);
  const outcome = outcomeOf(update, old);
  const date = outcome && old.result ? old.date : Math.min(now, Math.round(1000 * table.waiting_since));
  const game = reassessed(
    {
      ...advanced(diverged ? told : old, table.version, told.turns),
      date,
      own: ownIn(update, old),
      summary: summaryOf(update),
      result: outcome && record ? { outcome, record, day: old.result?.day ?? dayOf(date) } : undefined,
    },
    old,
  );
  const games = match.games.map((it) => (it === old ? game : it));
  const next = table.rematch;
  if (next && old === lastGame(match) && !endsMatch(game) && !isLeaving(game))
    games.push({ ...unknownGame(next), own: game.own });
  const goodPlay = old.summary && old.turns !== game.turns ? undefined : match.goodPlay;
  return withSetAside({ ...match, games, goodPlay }, [...match.setAside, ...(diverged ? [old] : [])]);
}
