import { useEffect } from "preact/hooks";
import { loadZip } from "../../data/storage/backup/files";
import { t } from "../../ui/language";

/** It fetches the zip library as it appears, so that a tap never waits for the network. */
export function SaveButton({ busy, onClick }: { busy: boolean; onClick(): void }) {
  useEffect(() => void loadZip().catch(() => {}), []);
  return (
    <button type="button" aria-disabled={busy} onClick={onClick}>
      {t("saving.save")}
    </button>
  );
}
