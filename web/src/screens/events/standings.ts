import type { EventPlayer, LiveBoard, OmbaEvent } from "../../data/api/events";
import { levelName, marked } from "../../shared/table/names";
import { bidiIsolated, t } from "../../ui/language";

export const inPlay = (event: OmbaEvent) => event.players.filter(({ removed }) => !removed);

export const pairingsNow = (event: OmbaEvent) => event.pairings.filter(({ round }) => round === event.round);

/** A player's pairing in this round, with the game that they are in and their seat there. */
export function placeOf(event: OmbaEvent, player: string) {
  const pairing = pairingsNow(event).find(({ games }) => Object.values(games[0]?.seats ?? {}).includes(player));
  const game = pairing?.games.find(({ finished }) => !finished);
  return { pairing, game, seat: game?.seats.S === player ? ("S" as const) : ("N" as const) };
}

/** A program may join without a name. The host is told a removed player's, but may be showing this to the class. */
export const listedName = (player: EventPlayer) =>
  player.removed ? t("event.removedPlayer") : marked({ ...player, name: player.name || player.id });

export function nameOf(event: OmbaEvent, player: string | null | undefined): string {
  const found = event.players.find(({ id }) => id === player);
  return found ? bidiIsolated(listedName(found)) : "";
}

/** Says how many of a player's points came without a game, if any did. */
export function forfeitNote({ pairings }: OmbaEvent, player: string): string {
  const won = pairings
    .flatMap(({ games }) => games)
    .filter((it) => it.forfeit && it.winner && it.seats[it.winner] === player);
  return won.length ? t("event.forfeits", { count: won.length }) : "";
}

/** The odd player's opponent. The host's choice holds only from the next round, so the board says who is playing. */
export const rivalAt = (event: OmbaEvent, board: LiveBoard | undefined) => levelName(board?.rival ?? event.rival);

export function stageOf({ status, round, rounds }: OmbaEvent): string {
  if (status === "finished") return t("event.finished");
  return round ? t("event.round", { round, rounds }) : t("event.notBegun");
}

/** Until someone has scored, everyone would be first. */
export const hasScores = (event: OmbaEvent) => inPlay(event).some(({ points }) => points > 0);

/** Players with equal points share a place. */
export const rankOf = (event: OmbaEvent, points: number) => 1 + inPlay(event).filter((it) => it.points > points).length;
