import { Link } from "wouter-preact";
import { t } from "../../ui/language";
import type { Game } from "./useGame";

/** A game that was forfeited before any turn has nothing to review. */
export const ReviewLink = ({ game: { table } }: { game: Game }) =>
  table.turns.length ? (
    <Link class="button" href={`/review/${table.id}`}>
      {t("review.button")}
    </Link>
  ) : null;
