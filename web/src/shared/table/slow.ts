import type { Connection } from "./useTable";

const HOUR = 3600;

/** Whether the viewer plays friends who may take an hour or more, so that being away is how the game is played. */
export function isSlow({ table, me }: Pick<Connection, "table" | "me">): boolean {
  const isSeated = table.seats.some(({ seat, leaving }) => me.seats.includes(seat) && !leaving);
  const hasOthers = table.seats.some(({ seat, kind }) => kind !== "bot" && !me.seats.includes(seat));
  return isSeated && hasOthers && (table.patience ?? HOUR) >= HOUR;
}
