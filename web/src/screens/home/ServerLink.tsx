import { useEffect } from "preact/hooks";
import { serverElsewhere } from "../../data/api/client";
import { NeedsServer } from "../../shared/invite/NeedsServer";
import { t } from "../../ui/language";
import { Screen } from "../../ui/shell/Screen";

/** A site with no server of its own leads to the same screen on the one that it names. */
export function ServerLink({ route }: { route: string }) {
  useEffect(() => {
    if (serverElsewhere && navigator.onLine) location.replace(`${serverElsewhere}#${route}`);
  }, []);
  const title = t(route === "/join" ? "code.title" : route.startsWith("/event") ? "event.new" : "lobby.invite");
  return (
    <Screen layout="page" title={title}>
      <h1>{title}</h1>
      <NeedsServer route={route} />
    </Screen>
  );
}
