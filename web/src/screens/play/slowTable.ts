import { isSlow } from "../../shared/table/slow";
import { duration, t } from "../../ui/language";
import type { Game } from "./useGame";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** Whether a slow table, as it is shown, waits for a person. */
export const awaitsPerson = (game: Game) => isSlow(game) && game.caughtUp && game.personToMove;

/** To the nearest hour until the last, so that nobody watches it run down. */
function roughly(seconds: number): string {
  if (seconds < HOUR) return duration(seconds);
  const rounded = Math.round(seconds / HOUR) * HOUR;
  return [rounded - (rounded % DAY), rounded % DAY].filter(Boolean).map(duration).join(" ");
}

/** How much longer a slow table waits, and what happens then. */
export function waitWords(game: Game): string | undefined {
  const { table, timeLeft } = game;
  if (!awaitsPerson(game)) return undefined;
  if (table.patience === null) return t("patience.never");
  if (timeLeft === undefined) return undefined;
  return timeLeft ? t("patience.left", { time: roughly(timeLeft) }) : t("patience.over");
}
