import { useState } from "preact/hooks";
import { directEvent } from "../../data/api/events";
import type { KeptEvent } from "../../data/storage/values/events";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";

/** A pupil's own way to withdraw from the event, and to return. */
export function Withdraw({ kept: { id, token, player }, withdrawn }: { kept: KeptEvent; withdrawn: boolean }) {
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const send = (action: "withdraw" | "return") =>
    task.run(() => directEvent(id, token, { action, player: player as string }));
  return (
    <>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {withdrawn ? (
        <PanelButton main onClick={() => send("return")}>
          {t("event.return")}
        </PanelButton>
      ) : (
        <PanelButton onClick={() => setAsking(true)}>{t("event.withdraw")}</PanelButton>
      )}
      {asking && (
        <Confirm
          title={t("event.withdraw")}
          detail={t("event.withdraw.detail")}
          yes={t("event.withdraw")}
          onYes={() => send("withdraw")}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
