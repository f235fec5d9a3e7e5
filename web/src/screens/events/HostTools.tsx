import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { deleteEvent } from "../../data/api/events";
import { amendEvent } from "../../data/storage/values/events";
import { ShareEvent } from "../../shared/invite/Share";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm, Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";
import type { Hosting } from "./HostPanel";
import { SaveExport } from "./SaveExport";

const EXPORTS = { standings: "standings.csv", games: "games.csv", records: "records.zip" } as const;

/** What a host needs seldom: the files, another device, and deleting. */
export function HostTools({ event, token }: Hosting) {
  const { id } = event;
  const task = useTask();
  const [dialog, setDialog] = useState<"move" | "delete">();
  const close = () => setDialog(undefined);
  const erase = () =>
    task.run(async () => {
      await deleteEvent(id, token);
      amendEvent(id, { gone: "deleted" });
    });

  return (
    <div class="column">
      {event.round > 0 &&
        (["standings", "games", "records"] as const).map((what) => (
          <SaveExport key={what} id={id} token={token} file={EXPORTS[what]} label={t(`desk.save.${what}`)} />
        ))}
      <Link class="button" href={`/class-lesson/${id}`}>
        {t("desk.lesson")}
      </Link>
      <PanelButton onClick={() => setDialog("move")}>{t("roster.move")}</PanelButton>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      <button type="button" class="danger" onClick={() => setDialog("delete")}>
        {t("desk.delete")}
      </button>
      {dialog === "move" && (
        <Dialog title={t("roster.move")} onClose={close}>
          <p>{t("desk.move.detail")}</p>
          <ShareEvent id={id} token={token} />
        </Dialog>
      )}
      {dialog === "delete" && (
        <Confirm
          title={t("desk.delete")}
          detail={t("desk.delete.detail")}
          yes={t("desk.delete.yes")}
          onYes={erase}
          onClose={close}
        />
      )}
    </div>
  );
}
