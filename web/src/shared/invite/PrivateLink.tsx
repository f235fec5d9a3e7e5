import { useEffect } from "preact/hooks";
import { host } from "../../data/api/host";
import { useAnswer } from "../../data/api/useAnswer";
import { navigateLater } from "../../data/storage/historyState";
import { readGames } from "../../data/storage/linkedGames";
import { heldMatch } from "../../data/storage/matches";
import { takeLinkedSeat } from "../../data/storage/sync";
import { player } from "../../data/storage/values/players";
import { explain, t } from "../../ui/language";
import { Choice, Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { Notice } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";

/** Takes the seat in a private link, and then takes the token out of the address. */
export function PrivateLink({ id, token }: { id: string; token: string }) {
  const task = useTask();
  const { value, refusal } = useAnswer(token, async () => {
    const table = await host.table(id, token);
    await host.me(id, token);
    const held = heldMatch(id)?.token;
    const displaces = held && held !== token && (await host.me(id, held).catch(() => undefined));
    return { table, displaces };
  });

  const go = navigateLater();
  const goOn = () => go(`/table/${id}`, { replace: true });
  const take = () =>
    task.run(async () => {
      await takeLinkedSeat(player.value.id, id, token, value?.table.turns.length ?? 0, readGames(location.hash, id));
      goOn();
    });
  useEffect(() => void (value && !value.displaces && take()), [value]);

  if (refusal) return <Notice title={refusal.code === "bad_token" ? t("link.stale") : explain(refusal)} />;
  return (
    <Screen layout="page">
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {value?.displaces && (
        <Dialog title={t("link.title")} onClose={goOn}>
          <Choice detail={t("link.detail")} yes={t("link.yes")} onYes={take} onNo={goOn} />
        </Dialog>
      )}
    </Screen>
  );
}
