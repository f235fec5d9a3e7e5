import { moveToServer } from "../../data/storage/move";
import { player } from "../../data/storage/values/players";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";

/** A match leaves this browser only by this choice. */
export function MoveOffer({ id }: { id: string }) {
  const task = useTask();
  return (
    <div class="column">
      <p>{t("move.detail")}</p>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      <button type="button" class="main" onClick={() => task.run(() => moveToServer(player.value.id, id))}>
        {t("move.button")}
      </button>
    </div>
  );
}
