/** How the same people have fared against each other, as it follows from their stored matches. */

import { rivalOf } from "../rivals";
import { type Game, type SeatedPlayer, type Summary, seatIn } from "./match";
import type { Player } from "./values/plans";

const isNamed = (sitter: SeatedPlayer, { kind, name, level }: Player) =>
  kind === "bot"
    ? sitter.kind === "bot" && rivalOf(sitter.level) === rivalOf(level)
    : sitter.kind === kind && Boolean(sitter.name) && sitter.name.toLowerCase() === name.trim().toLowerCase();

/** Each of these players' sitter, if they and nobody else played. Without an entry of the game, they are known by name. */
function sittersOf(players: Player[], summary: Summary, entries: Map<string | undefined, Game>) {
  const owned = players.map(({ id }) => summary.players.find(({ seat }) => seat === seatIn(entries.get(id) ?? {})));
  const free = new Set(summary.players.filter((it) => !owned.includes(it)));
  const found = players.flatMap((player, at) => {
    const sitter = owned[at] ?? [...free].find((it) => isNamed(it, player));
    if (sitter) free.delete(sitter);
    return sitter ?? [];
  });
  return found.length === players.length && !free.size ? found : undefined;
}

/** A game that was stored without places has only its winner's. */
const placeOf = ({ place, seat }: SeatedPlayer, { winner }: Summary) => place ?? (seat === winner ? 1 : 2);

/** From each owner's games. One that several of them keep counts once. */
export function tallyOf(players: Player[], kept: [owner: string, games: Game[]][]) {
  const byGame = new Map<string, Map<string | undefined, Game>>();
  for (const [owner, games] of kept)
    for (const game of games) byGame.set(game.id, (byGame.get(game.id) ?? new Map()).set(owner, game));
  const tally = { games: 0, rows: players.map(() => ({ wins: 0, score: 0 })) };
  for (const entries of byGame.values()) {
    const summary = [...entries.values()].find((it) => it.summary?.status === "finished")?.summary;
    const sitters = summary && sittersOf(players, summary, entries);
    if (!sitters) continue;
    tally.games++;
    tally.rows.forEach((row, at) => {
      const sitter = sitters[at] as SeatedPlayer;
      row.wins += Number(sitter.seat === summary.winner);
      row.score += sitters.filter((it) => placeOf(it, summary) > placeOf(sitter, summary)).length;
    });
  }
  return tally;
}
