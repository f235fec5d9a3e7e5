import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Refusal } from "./client";

/** The codes of transient failures, after which the same request may succeed. */
const TRANSIENT = ["offline", "busy", "too_often", "not_loaded", "no_language", "stopped"];

export const transient = (refusal: Refusal | undefined) =>
  TRANSIENT.includes(refusal?.code ?? "") ? refusal : undefined;

/** A refusal that trying again won't change, which is for its own screen to explain. */
export const permanent = (refusal: Refusal | undefined) => (transient(refusal) ? undefined : refusal);

export const RETRY_MS = 2000;

interface Failure {
  refusal: Refusal;
  retry(): void;
}

/** Failed requests whose results are still needed. `shell/Failures` shows it, on every screen. */
export const failures = signal<Failure[]>([]);

/** How many of the player's requests are taking long. */
export const slowRequests = signal(0);

/** Shows a failure until the returned function is called. */
export function report(failure: Failure): () => void {
  failures.value = [...failures.peek(), failure];
  return () => {
    failures.value = failures.peek().filter((it) => it !== failure);
  };
}

/** Shows a failure for as long as it is given. */
export function useFailure(refusal: Refusal | undefined, retry: () => void): void {
  const latest = useRef(retry);
  latest.current = retry;
  useLayoutEffect(() => (refusal ? report({ refusal, retry: () => latest.current() }) : undefined), [refusal?.code]);
}
