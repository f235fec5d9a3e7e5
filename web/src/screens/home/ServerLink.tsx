import { useEffect } from "preact/hooks";
import { t } from "../../ui/language";
import { Notice } from "../../ui/shell/Notice";

/** Leads to the same screen on the server that a site names. Without a connection it says why it can't. */
export function ServerLink({ server }: { server: string }) {
  const link = server + location.hash;
  useEffect(() => {
    if (navigator.onLine) location.replace(link);
  }, []);
  return (
    <Notice title={t("invite.elsewhere")}>
      <a class="button main" href={link}>
        {t("invite.goTo", { address: new URL(server).host })}
      </a>
    </Notice>
  );
}
