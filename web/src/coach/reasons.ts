import type { Reason, Seat } from "../api/types";
import { type Names, seatLabel } from "../board/words";
import { t } from "../language";

/** Why a move is the best, in plain words. */
export function because(reasons: Reason[], names: Names): string {
  // These sentences call the mover "you", so a rival never goes by that.
  const rival = (seat: Seat) => (names(seat) === t("seat.you") ? seatLabel(seat) : names(seat));
  const sentence = ({ code, seat, square, count, other }: Reason) =>
    t(`because.${code}`, { name: seat ? rival(seat) : "", square: square ?? "", count: count ?? 0, other: other ?? 0 });
  return reasons.map(sentence).join(" ");
}
