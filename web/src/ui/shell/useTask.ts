import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Refusal } from "../../data/api/client";
import { permanent, slowRequests, transient, useFailure } from "../../data/api/failures";
import { explain } from "../language";

const SLOW_MS = 700;

/** Runs one request at a time. If it is slow or may succeed later, `Failures` says so. Any other refusal is `trouble`. */
export function useTask() {
  const busy = useSignal(false);
  const refusal = useSignal<Refusal | undefined>(undefined);
  const last = useRef<() => Promise<unknown>>();
  const settled = useRef(() => {});
  useFailure(transient(refusal.value), () => last.current && run(last.current));

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (busy.peek()) return;
    busy.value = true;
    refusal.value = undefined;
    last.current = task;
    settled.current = watchForSlowness();
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.value = error;
    } finally {
      settled.current();
      busy.value = false;
    }
  }

  /** The time that the user takes to answer a task's question doesn't make the task slow. */
  function waitForUser<T>(answer: Promise<T>): Promise<T> {
    settled.current();
    return answer.finally(() => {
      settled.current = watchForSlowness();
    });
  }

  return {
    run,
    waitForUser,
    /** A task that shows its own progress isn't called slow. */
    advanced: () => settled.current(),
    busy: busy.value,
    refusal: refusal.value,
    trouble: refusal.value && permanent(refusal.value) && explain(refusal.value),
    clear: () => {
      refusal.value = undefined;
    },
  };
}

function watchForSlowness(): () => void {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    slowRequests.value++;
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    if (slow) slowRequests.value--;
    slow = false;
  };
}
