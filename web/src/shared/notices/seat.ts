import { root } from "../../data/api/client";
import { heldMatch } from "../../data/storage/matches";
import { player } from "../../data/storage/values/players";
import { isolated, t } from "../../ui/language";
import type { Connection } from "../table/useTable";

const SLOW = 3600;

/** The player's match, if they have a seat at a server's table that waits an hour or more for someone elsewhere. */
export function slowMatch({ table, me, token }: Connection) {
  const match = heldMatch(table.id);
  const isSeated = table.seats.some(({ seat, leaving }) => me.seats.includes(seat) && !leaving);
  const hasOthers = table.seats.some(({ seat, kind }) => kind !== "bot" && !me.seats.includes(seat));
  const isSlow = (table.patience ?? SLOW) >= SLOW;
  return token && match?.home === root && isSeated && hasOthers && isSlow ? match : undefined;
}

/** It names the player, since several may share the device. */
export function noticeTitle(): string {
  const { name } = player.value;
  return name ? t("notices.titleFor", { name: isolated(name) }) : t("notices.title");
}
