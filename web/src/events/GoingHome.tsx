import { useState } from "preact/hooks";
import { directEvent } from "../api/events";
import { t } from "../language";
import { PanelButton } from "../shell/buttons";
import { Confirm } from "../shell/Dialog";
import { Trouble } from "../shell/fields";
import { useTask } from "../shell/useTask";
import type { KeptEvent } from "../stored/events";

/** A pupil's own way to withdraw from the event, and to return. */
export function GoingHome({ kept: { id, token, player }, withdrawn }: { kept: KeptEvent; withdrawn: boolean }) {
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const send = (action: "withdraw" | "return") =>
    task.run(() => directEvent(id, token, { action, player: player as string }));
  return (
    <>
      <Trouble>{task.trouble}</Trouble>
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
