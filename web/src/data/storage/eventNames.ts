/** Finds a player's games of an event, and takes the other pupils' names out of them once it is deleted. */

import { isOfEvent } from "./eventMatches";
import { type Game, lastGame, seatIn, withGame } from "./match";
import { amendAll, released } from "./matches";
import { allGames } from "./results";
import type { KeptEvent } from "./values/events";

const DAY_MS = 86_400_000;
const NAME_TAGS = { S: "South", W: "West", N: "North", E: "East" };

/** Version 0.1 archived a game without its event. Unless the game is still held, only the event's server knows. */
export const noteEventGames = (owner: string, event: string, tables: string[]) =>
  amendAll(owner, (match) => {
    const { id, summary } = lastGame(match);
    return summary && !summary.event && tables.includes(id)
      ? withGame(match, id, () => ({ summary: { ...summary, event } }))
      : match;
  });

const ownName = (game: Game) => game.summary?.players.find(({ seat }) => seat === seatIn(game))?.name;

/** Friends play with their host, and since 0.1 every game has a number. */
const mayBeOfEvent = ({ summary }: Game) =>
  summary?.players.length === 2 && !summary.number && summary.players.every(({ kind }) => kind === "guest");

/** For when the server can't say: the duels of two guests that the pupil played in the day before their last there. */
export async function guessEventTables(owner: string, { table, finishedAt = 0 }: KeptEvent): Promise<string[]> {
  const games = await allGames(owner);
  const last = games.find(({ id }) => id === table);
  const end = last?.date ?? finishedAt;
  const fits = (it: Game) => it.date <= end && it.date > end - DAY_MS && (!last || ownName(it) === ownName(last));
  return games.filter((it) => mayBeOfEvent(it) && fits(it)).map(({ id }) => id);
}

function withoutOthersNames(game: Game): Game {
  const { summary, result } = game;
  if (!summary) return game;
  const others = summary.players.filter(({ seat, kind }) => kind !== "bot" && seat !== seatIn(game));
  const isTheirs = (line: string) => others.some(({ seat }) => line.startsWith(`[${NAME_TAGS[seat]} `));
  const lines = result?.record.split("\n").filter((line) => !isTheirs(line));
  return {
    ...game,
    summary: { ...summary, players: summary.players.map((it) => (others.includes(it) ? { ...it, name: "" } : it)) },
    result: result && lines && { ...result, record: lines.join("\n") },
  };
}

export const anonymiseEventMatches = (owner: string, event: string, token: string) =>
  amendAll(owner, (match) => {
    if (!isOfEvent(match, event, token)) return match;
    const { games, setAside } = match;
    return { ...released(match), games: games.map(withoutOthersNames), setAside: setAside.map(withoutOthersNames) };
  });
