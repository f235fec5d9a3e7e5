import type { Reason, Seat } from "../../data/api/types";
import { isSimple } from "../../data/storage/values/settings";
import { type Names, seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";

/** The coach calls the mover "you", so a rival never goes by that. */
export const rivalName = (seat: Seat, names: Names) => (names(seat) === t("seat.you") ? seatLabel(seat) : names(seat));

/** Why a move is the best, in plain words. The simple view gives only the first reason. */
export function because(reasons: Reason[], names: Names): string {
  const sentence = ({ code, seat, square, count, other }: Reason) =>
    t(`because.${code}`, {
      name: seat ? rivalName(seat, names) : "",
      square: square ?? "",
      count: count ?? 0,
      other: other ?? 0,
    });
  return (isSimple() ? reasons.slice(0, 1) : reasons).map(sentence).join(" ");
}
