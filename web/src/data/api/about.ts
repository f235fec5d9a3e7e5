import { signal } from "@preact/signals";
import { storageWorks } from "../storage/database";
import { reloadOnce } from "../storage/historyState";
import { answer, api, hasServer } from "./client";
import type { About } from "./types";

declare const BUILD: string;

export const about = signal<About | undefined>(undefined);

let clockAhead = 0;

/** Seconds since the epoch, by the server's clock: a device's own may be wrong. */
export const serverTime = () => Date.now() / 1000 + clockAhead;

/** Asks what the server offers, and reloads once if it has been upgraded. Without storage that would lose the seat. */
export async function checkServer(): Promise<void> {
  const fresh = hasServer && (await answer(api.GET("/api/page/about")).catch(() => undefined));
  if (!fresh) return;
  clockAhead = fresh.now - Date.now() / 1000;
  about.value = fresh;
  const { build } = fresh;
  // A service worker chooses its own moment.
  if (navigator.serviceWorker?.controller) return;
  if (!build || build === BUILD || !storageWorks()) return;
  reloadOnce(build);
}
