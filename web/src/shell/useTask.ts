import { useSignal } from "@preact/signals";
import { Refusal } from "../api/client";
import { explain } from "../language";

/** Runs one request at a time, so a double tap counts once, and keeps the reason for a refusal. */
export function useTask() {
  const busy = useSignal(false);
  const refusal = useSignal<Refusal | undefined>(undefined);

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (busy.peek()) return;
    busy.value = true;
    refusal.value = undefined;
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.value = error;
    } finally {
      busy.value = false;
    }
  }

  return {
    run,
    busy: busy.value,
    refusal: refusal.value,
    trouble: refusal.value && explain(refusal.value),
    clear: () => {
      refusal.value = undefined;
    },
  };
}
