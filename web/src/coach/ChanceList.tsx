import type { Chances, Seat } from "../api/types";
import { SeatMark } from "../board/Cube";
import type { Names } from "../board/words";
import { percent, t } from "../language";
import "./coach.css";

export function ChanceList({ seats, chances, names }: { seats: Seat[]; chances: Chances | undefined; names: Names }) {
  return (
    <ul class="chances" aria-label={t("chance.title")}>
      {seats.map((seat) => (
        <li key={seat}>
          <SeatMark seat={seat} />
          <span>{names(seat)}</span> <b>{chances ? percent(chances[seat] ?? 0) : "…"}</b>
        </li>
      ))}
    </ul>
  );
}
