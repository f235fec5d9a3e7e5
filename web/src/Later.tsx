import { signal } from "@preact/signals";
import { Refusal } from "./data/api/client";
import { useFailure } from "./data/api/failures";
import { Awaiting } from "./ui/shell/Notice";

const further = signal<typeof import("./Further") | Refusal | undefined>(undefined);

export async function loadFurther(): Promise<void> {
  try {
    further.value = await import("./Further");
  } catch {
    further.value = new Refusal();
  }
}

/** A browser never asks again for a module that it once failed to get, and a reload loses nothing. */
async function reloadIfReachable(): Promise<void> {
  const response = await fetch(".").catch(() => undefined);
  if (response?.ok) location.reload();
}

/** A further screen, once its script is here. */
export function Later() {
  const loaded = further.value;
  useFailure(loaded instanceof Refusal ? loaded : undefined, reloadIfReachable);
  return loaded && !(loaded instanceof Refusal) ? <loaded.Further /> : <Awaiting refusal={undefined} />;
}

/** What takes an event's player to their boards comes with the same script. */
export function LaterEscort() {
  const loaded = further.value;
  return loaded && !(loaded instanceof Refusal) ? <loaded.Escort /> : null;
}

/** So does the first screen's offer to install or to save. */
export function LaterReminder() {
  const loaded = further.value;
  return loaded && !(loaded instanceof Refusal) ? <loaded.Reminder /> : null;
}
