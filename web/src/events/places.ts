import type { EventPlayer, OmbaEvent } from "../api/events";
import { isolated, t } from "../language";
import { type Rival, rivalName, rivalOf } from "../rivals/rivals";
import { marked } from "../table/names";

export const inPlay = (event: OmbaEvent) => event.players.filter(({ removed }) => !removed);

export const pairingsNow = (event: OmbaEvent) => event.pairings.filter(({ round }) => round === event.round);

/** A player's pairing in this round, with the game that they are in and their seat there. */
export function placeOf(event: OmbaEvent, player: string) {
  const pairing = pairingsNow(event).find(({ games }) => Object.values(games[0]?.seats ?? {}).includes(player));
  const game = pairing?.games.find(({ finished }) => !finished);
  return { pairing, game, seat: game?.seats.S === player ? ("S" as const) : ("N" as const) };
}

/** Namesakes are numbered as they joined, which their ids tell, so a number doesn't move with the standings. */
export function listedName(event: OmbaEvent, player: EventPlayer): string {
  const namesakes = inPlay(event).filter(({ name, program }) => name === player.name && program === player.program);
  const earlier = namesakes.filter(({ id }) => id.localeCompare(player.id, "en", { numeric: true }) < 0).length;
  return earlier ? `${marked(player)} (${earlier + 1})` : marked(player);
}

/** The name of a player or, for nobody, of the rival who plays the odd one. */
export function nameOf(event: OmbaEvent, player: string | null | undefined): string {
  const found = event.players.find(({ id }) => id === player);
  // The host is told the name, but may be showing this to the class.
  if (found?.removed) return t("event.removedPlayer");
  return found ? isolated(listedName(event, found)) : rivalName(rivalOf(event.rival) as Rival);
}

/** Says how many of a player's points came without a game, if any did. */
export function forfeitNote({ pairings }: OmbaEvent, player: string): string {
  const won = pairings
    .flatMap(({ games }) => games)
    .filter((it) => it.forfeit && it.winner && it.seats[it.winner] === player);
  return won.length ? t("event.forfeits", { count: won.length }) : "";
}

export function stageOf({ status, round, rounds }: OmbaEvent): string {
  if (status === "finished") return t("event.finished");
  return round ? t("event.round", { round, rounds }) : t("event.notBegun");
}

/** Players with equal points share a place. */
export const rankOf = (event: OmbaEvent, points: number) => 1 + inPlay(event).filter((it) => it.points > points).length;
