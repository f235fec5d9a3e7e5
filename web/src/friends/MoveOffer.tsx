import { moveToServer } from "../data/storage/move";
import { t } from "../language";
import { Trouble } from "../shell/fields";
import { useTask } from "../shell/useTask";
import { player } from "../stored/players";

/** A match leaves this browser only by this choice. */
export function MoveOffer({ id }: { id: string }) {
  const task = useTask();
  return (
    <div class="column">
      <p>{t("move.detail")}</p>
      <Trouble>{task.trouble}</Trouble>
      <button type="button" class="main" onClick={() => task.run(() => moveToServer(player.value.id, id))}>
        {t("move.button")}
      </button>
    </div>
  );
}
