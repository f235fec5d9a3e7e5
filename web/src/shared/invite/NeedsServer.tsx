import { serverElsewhere } from "../../data/api/client";
import { t } from "../../ui/language";

/** On a site with no server of its own, in place of whatever would bring another device in. */
export function NeedsServer({ route = "/setup/friends" }: { route?: string }) {
  if (!serverElsewhere) return <p>{t("invite.noServer")}</p>;
  return (
    <div class="column">
      <p>{t("invite.elsewhere")}</p>
      <a class="button main" href={`${serverElsewhere}#${route}`}>
        {t("invite.goTo", { address: new URL(serverElsewhere).host })}
      </a>
    </div>
  );
}
