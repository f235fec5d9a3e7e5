import { useState } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import type { Connection } from "../table/useTable";
import { Roster, rosterTitle } from "./Roster";
import { Share } from "./Share";

/** The seats and the invitation, once the game has begun. */
export function SeatsDialog({ connection, onClose }: { connection: Connection; onClose(): void }) {
  const [inviting, setInviting] = useState(false);
  const vacant = connection.table.status === "waiting";
  return (
    <Dialog title={rosterTitle()} onClose={onClose}>
      <Roster connection={connection} />
      {hasServer && (
        <details onToggle={({ currentTarget }) => setInviting(currentTarget.open)}>
          <summary>{t(vacant ? "lobby.invite" : "roster.watchers")}</summary>
          {inviting && <Share connection={connection} />}
        </details>
      )}
    </Dialog>
  );
}
