import { t } from "../language";
import { Dialog } from "../shell/Dialog";
import type { Connection } from "../table/useTable";
import { Roster } from "./Roster";
import { Share } from "./Share";

/** The seats and the invitation, once the game has begun. */
export function SeatsDialog({ connection, onClose }: { connection: Connection; onClose(): void }) {
  return (
    <Dialog title={t("roster.title")} onClose={onClose}>
      <Roster connection={connection} />
      <details>
        <summary>{t("roster.watchers")}</summary>
        <Share id={connection.table.id} />
      </details>
    </Dialog>
  );
}
