import { useState } from "preact/hooks";
import { PageLink } from "../../../shared/invite/PageLink";
import { t } from "../../../ui/language";
import { PanelButton } from "../../../ui/shell/buttons";
import { Dialog } from "../../../ui/shell/Dialog";

export function SharePuzzle({ path }: { path?: string }) {
  const [sharing, setSharing] = useState(false);
  return (
    <>
      <PanelButton onClick={path !== undefined && (() => setSharing(true))}>{t("daily.share")}</PanelButton>
      {sharing && path && (
        <Dialog title={t("daily.share")} onClose={() => setSharing(false)}>
          <p>{t("daily.share.detail")}</p>
          <PageLink label={t("daily.link")} path={path} />
        </Dialog>
      )}
    </>
  );
}
