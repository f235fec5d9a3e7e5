import { seatClass } from "../../ui/board/Cube";
import { t } from "../../ui/language";
import { Avatar } from "../../ui/rivals/Avatar";
import { ranking } from "./standings";
import type { Game } from "./useGame";
import "./podium.css";

/** The series so far, best first. A match is ranked by wins, and any other series by score. */
export function Podium({ game: { table, names, pictureAt } }: { game: Game }) {
  return (
    <ol class="table-podium" aria-label={t("result.podium")}>
      {ranking(table).map(({ seat, level, wins, score, rank }) => (
        <li key={seat} class={seatClass(seat)} style={{ "--rank": rank }}>
          <span class="podium-name">
            <Avatar seat={seat} level={level} picture={pictureAt(seat)} mood="glad" />
            <span>{names(seat)}</span>
          </span>
          <span class="podium-step">
            <i class="medal" data-place={rank} />
            <span class="unseen">{t("result.rank", { rank })}</span>
            {table.match && <span>{t("seat.wins", { count: wins })}</span>}
            {(!table.match || table.match_winner) && <span>{t("seat.score", { score })}</span>}
          </span>
        </li>
      ))}
    </ol>
  );
}
