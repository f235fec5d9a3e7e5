// Putting Omba on the home screen.
import { signal } from "@preact/signals";

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

export const installOffer = signal<InstallOffer | undefined>(undefined);

/** Safari on an iPhone or iPad, outside the home screen. It makes no offer, so the page must say how. */
export const installsByHand = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

/** The browser makes its offer once, and early. */
export function awaitInstallOffer(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installOffer.value = event as InstallOffer;
  });
  addEventListener("appinstalled", () => {
    installOffer.value = undefined;
  });
}

export function install(): void {
  installOffer.value?.prompt();
  installOffer.value = undefined;
}
