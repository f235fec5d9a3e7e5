import { navigate } from "wouter-preact/use-hash-location";
import { keepToken, keptGame } from "../stored/games";
import type { Connection } from "./useTable";

/** Whether the viewer has said that they won't play the next game. */
export const hasLeft = ({ table, me }: Connection) =>
  table.seats.some(({ seat, leaving }) => leaving && me.seats.includes(seat));

/** A token holds for every game of a series. */
export function goToRematch(id: string, token: string | undefined): void {
  if (token && !keptGame(id)) keepToken(id, token);
  navigate(`/table/${id}`);
}
