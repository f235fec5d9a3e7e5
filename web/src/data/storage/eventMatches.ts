/** What becomes of a player's matches at an event when they leave it, or when it is deleted. */

import { type Game, lastGame, type Match, seatIn } from "./match";
import { amendAll, released } from "./matches";
import { allGames } from "./results";

const NAME_TAGS = { S: "South", W: "West", N: "North", E: "East" };

const isOfEvent = (match: Match, event: string, token: string) =>
  match.token === token || lastGame(match).summary?.event === event;

export const leaveEventMatches = (
  owner: string,
  event: string,
  token: string,
  { keepResults }: { keepResults: boolean },
) => amendAll(owner, (match) => (isOfEvent(match, event, token) ? (keepResults ? released(match) : undefined) : match));

/**
 * Version 0.1 archived a game without its event, and without a number. Two guests with no host between them are
 * taken to have met at an event.
 */
const namesPupilOfUnknownEvent = ({ summary }: Game) =>
  summary?.players.length === 2 &&
  !summary.number &&
  summary.players.every(({ kind, seat, name }) => kind === "guest" && (name || summary.seats.includes(seat)));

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

/** A game whose event is unknown is taken to be the deleted one's, unless it is among the tables of another. */
export async function anonymiseEventMatches(
  owner: string,
  event: string,
  token: string,
  tablesOfOtherEvents: () => Promise<string[]>,
): Promise<void> {
  const unknown = (await allGames(owner)).filter(namesPupilOfUnknownEvent).map(({ id }) => id);
  const spared = unknown.length ? await tablesOfOtherEvents() : [];
  const isAssumed = ({ token }: Match, id: string) => !token && unknown.includes(id) && !spared.includes(id);
  await amendAll(owner, (match) => {
    if (!isOfEvent(match, event, token) && !isAssumed(match, lastGame(match).id)) return match;
    const { games, setAside } = match;
    return { ...released(match), games: games.map(withoutOthersNames), setAside: setAside.map(withoutOthersNames) };
  });
}
