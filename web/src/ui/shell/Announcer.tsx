import { signal } from "@preact/signals";
import { withSquareNames } from "../language";

const KEPT = 12;
const lines = signal<{ id: number; text: string }[]>([]);
let count = 0;

/**
 * Tells a screen reader. Lines are added to a log, so a quick one doesn't cut off the last.
 * Words that may name a square are given as a function, so that the simple view doesn't abridge them.
 */
export function announce(words: string | (() => string)): void {
  const text = typeof words === "string" ? words : withSquareNames(words);
  lines.value = [...lines.peek().slice(1 - KEPT), { id: count++, text }];
}

export function Announcer() {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-relevant="additions">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
