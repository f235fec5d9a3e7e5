import { useHistoryState } from "../../data/storage/historyState";
import { player } from "../../data/storage/values/players";
import { t } from "../../ui/language";

/** Whether a screen shows its figures, and the button that changes that. The full view opens on them. */
export function useFigures(atFirst = !player.value.simple) {
  const [shown = atFirst, show] = useHistoryState<boolean | undefined>("figures", undefined);
  const button = (
    <button type="button" class="quiet" onClick={() => show(!shown)}>
      {t(shown ? "figures.hide" : "figures.show")}
    </button>
  );
  return [shown, button] as const;
}
