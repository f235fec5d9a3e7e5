import { effect } from "@preact/signals";
import { settings } from "../stored/settings";

export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = settings.value.theme;
  });
}
