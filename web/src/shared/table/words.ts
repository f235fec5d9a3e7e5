import type { PlayedTurn, Table, TableSeat } from "../../data/api/types";
import { spotOf } from "../../data/position";
import { t } from "../../ui/language";

/** A seat as messages need it: they address the viewer directly. */
export type Who = { name: string; you: boolean };

export const standingIn = (who: Who): Who => ({ name: t("standIn.name", who), you: false });

export function describeTurn({ roll, origin, route, stand_in }: PlayedTurn, player: Who): string {
  const who = stand_in ? standingIn(player) : player;
  const end = route.at(-1)?.square;
  if (roll === null) return t("turn.resigned", who);
  return end ? t("turn.moved", { ...who, roll, origin: spotOf(origin), end }) : t("out.title", { ...who, roll });
}

/** The move of a turn, in the notation: its text without the roll. */
export const moveOf = ({ text }: PlayedTurn) => text.slice(2);

/** Why a finished game has no winner. */
export const noWinner = ({ cut_off }: Table) => t(cut_off ? "event.cutOff" : "result.limit");

export function presenceText({ kind, present, stand_in }: TableSeat): string {
  if (kind === "open" || kind === "bot") return t(`presence.${kind}`);
  return t(stand_in ? "presence.standIn" : present ? "presence.here" : "presence.away");
}
