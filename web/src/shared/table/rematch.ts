import type { NewRematch, Table } from "../../data/api/types";
import { navigateLater } from "../../data/storage/historyState";
import { heldGame, heldMatch, keepToken } from "../../data/storage/matches";
import { noteForHolders } from "../../data/storage/sync";
import type { Connection } from "./useTable";

/** Whether the viewer has said that they won't play the next game. */
export const hasLeft = ({ table, me }: Connection) =>
  table.seats.some(({ seat, leaving }) => leaving && me.seats.includes(seat));

/** The players who stay, if someone has left and they are enough for a game. */
export function withoutLeavers({ seats }: Table): NewRematch | undefined {
  const staying = seats.filter(({ leaving }) => !leaving).map(({ seat }) => ({ kind: "kept", seat }) as const);
  return staying.length > 1 && staying.length < seats.length ? { seats: staying } : undefined;
}

/** Whether a rematch is the one that was wanted, and not one that someone else asked for first. */
export const hasLineup = (next: Table, last: Table, wanted: NewRematch) =>
  next.seats.length === wanted.seats?.length &&
  wanted.seats.every((entry, index) => {
    const meant = entry.kind === "kept" ? last.seats.find(({ seat }) => seat === entry.seat) : entry;
    const found = next.seats[index];
    return found?.kind === meant?.kind && (!meant?.name || found?.name === meant.name.trim());
  });

/** A token holds for every game of a series. The next game takes the last one's place in the tab's history. */
export async function goToRematch(last: Connection, id: string, go = navigateLater()): Promise<void> {
  const { table, me, token } = last;
  const match = heldMatch(table.id);
  if (token && match?.home && !hasLeft(last) && !heldMatch(id)) {
    await noteForHolders(token, match.home, { table: { ...table, rematch: id }, seats: me.seats }).catch(() => {});
    if (!heldMatch(id))
      await keepToken(id, token, { home: match.home, awaitsPython: match.awaitsPython, own: heldGame(table.id)?.own });
  }
  const isAt = (at: string) => location.hash.startsWith(`#/table/${at}`);
  if (!isAt(id)) go(`/table/${id}`, { replace: isAt(table.id) });
}
