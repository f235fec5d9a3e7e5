import { useState } from "preact/hooks";
import { PageLink } from "../../../shared/invite/PageLink";
import { t } from "../../../ui/language";
import { Dialog } from "../../../ui/shell/Dialog";

export function SharePuzzle({ path }: { path: string }) {
  const [sharing, setSharing] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setSharing(true)}>
        {t("daily.share")}
      </button>
      {sharing && (
        <Dialog title={t("daily.share")} onClose={() => setSharing(false)}>
          <p>{t("daily.share.detail")}</p>
          <PageLink label={t("daily.link")} path={path} />
        </Dialog>
      )}
    </>
  );
}
