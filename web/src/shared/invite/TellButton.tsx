import { useState } from "preact/hooks";
import { t } from "../../ui/language";
import { CopyField } from "../../ui/shell/CopyField";
import { Dialog } from "../../ui/shell/Dialog";
import { usePageLink } from "./PageLink";

/** The user closed the share sheet, or tapped again while it was open. */
const DECLINED = ["AbortError", "InvalidStateError"];

/** Passes a table's link to the friend who is to move. It needs no token, since their browser has theirs. */
export function TellButton({ id, name }: { id: string; name: string }) {
  const url = usePageLink(`/table/${id}`);
  const [copying, setCopying] = useState(false);
  const label = t("tell.button", { name });

  function tell() {
    if (!navigator.share) return setCopying(true);
    navigator.share({ text: t("tell.message"), url }).catch((error) => setCopying(!DECLINED.includes(error.name)));
  }

  return (
    <>
      <button type="button" class="tell" onClick={tell}>
        <span>{label}</span>
      </button>
      {copying && (
        <Dialog title={label} onClose={() => setCopying(false)}>
          <p>{t("tell.paste")}</p>
          <CopyField label={t("tell.link")} text={url} atOnce />
        </Dialog>
      )}
    </>
  );
}
