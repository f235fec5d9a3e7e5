import { root } from "../../data/api/client";
import { heldMatch } from "../../data/storage/matches";
import { player } from "../../data/storage/values/players";
import { bidiIsolated, t } from "../../ui/language";
import { isSlow } from "../table/slow";
import type { Connection } from "../table/useTable";

/** The player's match, if its table can send them notices. */
export function noticeMatch(connection: Connection) {
  const match = heldMatch(connection.table.id);
  return connection.token && match?.home === root && isSlow(connection) ? match : undefined;
}

/** It names the player, since several may share the device. */
export function noticeTitle(): string {
  const { name } = player.value;
  return name ? t("notices.titleFor", { name: bidiIsolated(name) }) : t("notices.title");
}
