import { effect } from "@preact/signals";
import { isSimple, settings } from "../../data/storage/values/settings";

export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = settings.value.theme;
    document.documentElement.dataset.view = isSimple() ? "simple" : "full";
  });
}
