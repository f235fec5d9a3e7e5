import { useState } from "preact/hooks";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import type { Connection } from "../table/useTable";
import { Roster } from "./Roster";
import { Share } from "./Share";

/** The seats and the invitation, once the game has begun. */
export function SeatsDialog({ connection, onClose }: { connection: Connection; onClose(): void }) {
  const [inviting, setInviting] = useState(false);
  const vacant = connection.table.status === "waiting";
  return (
    <Dialog title={t("roster.title")} onClose={onClose}>
      <Roster connection={connection} />
      <details onToggle={({ currentTarget }) => setInviting(currentTarget.open)}>
        <summary>{t(vacant ? "lobby.invite" : "roster.watchers")}</summary>
        {inviting && <Share connection={connection} />}
      </details>
    </Dialog>
  );
}
