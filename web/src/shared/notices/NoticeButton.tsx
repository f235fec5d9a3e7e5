import { useState } from "preact/hooks";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import type { Connection } from "../table/useTable";
import { NoticeSwitch } from "./NoticeSwitch";
import { slowMatch } from "./seat";

/** A bell for a slow table's header, since a phone has no room beside the board for the switch itself. */
export function NoticeButton({ connection }: { connection: Connection }) {
  const [isOpen, setOpen] = useState(false);
  if (!slowMatch(connection)) return null;
  return (
    <>
      <button type="button" class="quiet icon" aria-label={t("notices.name")} onClick={() => setOpen(true)}>
        <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
          <path d="M2 15l2-3V8a6 6 0 0 1 12 0v4l2 3zM7.5 16.5h5a2.5 2.5 0 0 1-5 0z" fill="currentColor" />
        </svg>
      </button>
      {isOpen && (
        <Dialog title={t("notices.name")} onClose={() => setOpen(false)}>
          <NoticeSwitch connection={connection} />
        </Dialog>
      )}
    </>
  );
}
