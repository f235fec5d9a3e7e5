/** The players of this device who sit at one table. They share its token, and each has their own entry and seat. */

import type { Seat, Table } from "../api/types";
import { type Game, type Match, seatIn } from "./match";
import { heldGame, heldMatch, keepToken, sharersOf } from "./matches";
import { player } from "./values/players";

export const playerAt = (id: string, seat: Seat | undefined) =>
  seat && sharersOf(id).find((it) => seatIn(heldGame(id, it.id) ?? {}) === seat);

/** A viewer's only seat has their picture even before its game is stored. */
export const pictureAt = (id: string, seat: Seat, you: Seat | undefined) =>
  (playerAt(id, seat) ?? (seat === you ? player.value : undefined))?.picture;

/** Whose entry notes the help that a seat has had. Where seats have their own players, a guest's is noted nowhere. */
export const ownerAt = (id: string, seat: Seat) =>
  playerAt(id, seat)?.id ?? (heldGame(id)?.own ? undefined : player.value.id);

/** The game with the help that each of them had, for a review of the whole table. */
export function sharedGame(id: string): Game | undefined {
  const games = sharersOf(id).flatMap((it) => heldGame(id, it.id) ?? []);
  const helped = [...new Set(games.flatMap((it) => it.helped))];
  const firstChoices = Object.fromEntries(games.flatMap((it) => Object.entries(it.firstChoices)));
  const game = heldGame(id);
  return game?.own ? { ...game, helped, firstChoices } : game;
}

/** Keeps a new table for the player of each seat, in the seats' order. Whoever else holds it has no seat. */
export async function keepForPlayers(
  { id, seats }: Table,
  token: string,
  { home, awaitsPython }: Partial<Match>,
  seated: (string | undefined)[],
): Promise<void> {
  const holders = heldMatch(id) ? sharersOf(id).map((it) => it.id) : [player.value.id];
  for (const owner of new Set([...holders, ...seated.filter((it) => it !== undefined)])) {
    const { seat, name } = seats[seated.indexOf(owner)] ?? {};
    await keepToken(id, token, { owner, home, awaitsPython, own: { seat, name } });
  }
}
