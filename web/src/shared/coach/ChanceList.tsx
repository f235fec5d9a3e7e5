import type { Chances, Seat } from "../../data/api/types";
import type { Names } from "../../ui/board/words";
import { percent, t } from "../../ui/language";
import { Avatar } from "../../ui/rivals/Avatar";
import "./coach.css";

interface Props {
  seats: Seat[];
  chances: Chances | undefined;
  names: Names;
  /** The level of the bot in a seat. */
  levels?(seat: Seat): string | null | undefined;
}

export function ChanceList({ seats, chances, names, levels }: Props) {
  return (
    <ul class="chances" aria-label={t("chance.title")}>
      {seats.map((seat) => (
        <li key={seat}>
          <Avatar seat={seat} level={levels?.(seat)} />
          <span>{names(seat)}</span> <b>{chances ? percent(chances[seat] ?? 0) : "…"}</b>
        </li>
      ))}
    </ul>
  );
}
