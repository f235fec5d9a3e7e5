import { useEffect } from "preact/hooks";
import { navigate } from "wouter-preact/use-hash-location";
import { host } from "../api/host";
import { useAnswer } from "../api/useAnswer";
import { explain, t } from "../language";
import { Confirm } from "../shell/Dialog";
import { Notice } from "../shell/Notice";
import { Screen } from "../shell/Screen";
import { keepGame, keptGame } from "../stored/games";

/** Takes the seat in a private link, and then takes the token out of the address. */
export function PrivateLink({ id, token }: { id: string; token: string }) {
  const { value, refusal } = useAnswer(token, async () => {
    const table = await host.table(id);
    await host.me(id, token);
    const held = keptGame(id)?.token;
    const displaces = held && held !== token && (await host.me(id, held).catch(() => undefined));
    return { table, displaces };
  });

  const goOn = () => navigate(`/table/${id}`, { replace: true });
  const take = () => keepGame({ id, token, seen: value?.table.turns.length ?? 0, finished: false });
  useEffect(() => {
    if (!value || value.displaces) return;
    take();
    goOn();
  }, [value]);

  if (refusal) return <Notice title={refusal.code === "bad_token" ? t("link.stale") : explain(refusal)} />;
  return (
    <Screen layout="page">
      {value?.displaces && (
        <Confirm title={t("link.title")} detail={t("link.detail")} yes={t("link.yes")} onYes={take} onClose={goOn} />
      )}
    </Screen>
  );
}
