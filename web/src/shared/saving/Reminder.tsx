import { install, installOffer, installsByHand } from "../../data/offline/installing";
import { saveEverything } from "../../data/storage/backup/save";
import { needsReminder, postponeReminder } from "../../data/storage/persistence";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";
import { SaveButton } from "./SaveButton";
import "./saving.css";

/** Offers to install or to save, where the browser has not agreed to keep what the players have. */
export function Reminder() {
  const task = useTask();
  if (!needsReminder()) return null;
  return (
    <section class="card column reminder">
      <p>{t("saving.reminder")}</p>
      {installsByHand && <p class="soft">{t("offline.installByHand")}</p>}
      <div class="buttons">
        {installOffer.value && (
          <button type="button" onClick={install}>
            {t("offline.install")}
          </button>
        )}
        <SaveButton busy={task.busy} onClick={() => task.run(saveEverything)} />
        <button type="button" class="quiet" onClick={postponeReminder}>
          {t("saving.later")}
        </button>
      </div>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      <small class="soft">{t("saving.keys")}</small>
    </section>
  );
}
