import { signal } from "@preact/signals";
import { storageWorks, stored } from "../stored/stored";
import { answer, api } from "./client";
import type { About } from "./types";

declare const BUILD: string;

const reloadedFor = stored("reloaded-for", "");

export const about = signal<About | undefined>(undefined);

/** Asks what the server offers, and reloads once if it has been upgraded. Without storage that would lose the seat. */
export async function checkServer(): Promise<void> {
  about.value = await answer(api.GET("/api/page/about")).catch(() => about.peek());
  const build = about.peek()?.build;
  if (!build || build === BUILD || build === reloadedFor.value || !storageWorks()) return;
  reloadedFor.update(() => build);
  location.reload();
}
