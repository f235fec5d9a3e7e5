import type { PlayedTurn } from "../api/types";
import { spotOf } from "../board/position";
import { t } from "../language";

/** A seat as messages need it: they address the viewer directly. */
export type Who = { name: string; you: boolean };

export function describeTurn({ roll, origin, route }: PlayedTurn, who: Who): string {
  const end = route.at(-1)?.square;
  if (roll === null) return t("turn.resigned", who);
  return end ? t("turn.moved", { ...who, roll, origin: spotOf(origin), end }) : t("out.title", { ...who, roll });
}
