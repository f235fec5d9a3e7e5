import type { Table, TableSeat } from "../../data/api/types";
import { readPosition } from "../../data/position";

/** Between two, a score only repeats the wins, unless others have played in the series. */
export const isScored = ({ seats }: Table) => seats.length > 2 || seats.some(({ wins, score }) => wins !== score);

/** The seats, best first. Equals share a rank. */
export function ranking({ seats, match }: Pick<Table, "seats" | "match">) {
  const byResult = (a: TableSeat, b: TableSeat) => (match && b.wins - a.wins) || b.score - a.score;
  return [...seats]
    .sort(byResult)
    .map((it) => ({ ...it, rank: 1 + seats.filter((by) => byResult(by, it) < 0).length }));
}

/** The score without this game, which the table counts before its end has been shown. */
export function earlierScore({ status, seats, position }: Table, { score, place }: TableSeat): number {
  return status === "finished" ? score - seats.length + (place ?? readPosition(position).seats.length) : score;
}

/** Whether someone's first roll put them out. */
export const hasEarlyOut = ({ seats, turns }: Table) =>
  seats.some(({ seat }) => turns.find((turn) => turn.seat === seat)?.text.endsWith("out"));
