/** Notices a start of Python that hangs, or that killed its tab. */

import { replayJournal, writeDurably } from "../storage/journal";
import { kept } from "./status";

const DEADLINE_SECONDS = 30;
/** Holds the lock's name of a worker that is starting. */
const MARK = "omba-starting";

function mark(lock: string | undefined, durably = false): void {
  try {
    if (durably) writeDurably(MARK, lock ?? null);
    else lock ? localStorage.setItem(MARK, lock) : localStorage.removeItem(MARK);
  } catch {
    // Without storage only the deadline is left.
  }
}

export const forgetCrash = () => mark(undefined);

/** A mark whose lock is held belongs to another tab, which is starting just now. */
export async function lastStartCrashed(): Promise<boolean> {
  if (localStorage.getItem(MARK)) await replayJournal();
  const lock = localStorage.getItem(MARK);
  if (!lock) return false;
  const locks = await navigator.locks?.query();
  return !locks?.held?.some(({ name }) => name === lock) && localStorage.getItem(MARK) === lock;
}

/** Calls `onDeadline` when a start has stood still for too long, with whether all its files had arrived. */
export function watchStart(lock: string, onDeadline: (isLoaded: boolean) => void) {
  const listening = new AbortController();
  const { signal } = listening;
  let isLoaded = false;
  let fraction = kept.peek()?.fraction;
  let seconds = 0;

  // Seconds are counted one by one, because a phone freezes a tab that is out of sight.
  const ticker = setInterval(() => {
    // The service worker hands a file over only once it is whole.
    if (fraction !== kept.peek()?.fraction) seconds = 0;
    fraction = kept.peek()?.fraction;
    if (!document.hidden && ++seconds >= DEADLINE_SECONDS) onDeadline(isLoaded);
  }, 1000);

  // A tab that is closed, or discarded in the background, hasn't crashed.
  const note = () => isLoaded && mark(document.hidden ? undefined : lock);
  const unmark = () => isLoaded && mark(undefined);
  function stop() {
    // If a killed browser lost this write, a good start would pass for a crash.
    if (!signal.aborted && isLoaded) mark(undefined, true);
    clearInterval(ticker);
    listening.abort();
  }
  document.addEventListener("visibilitychange", note, { signal });
  addEventListener("pagehide", unmark, { signal });

  function onProgress(loaded: number, total: number) {
    seconds = 0;
    isLoaded = loaded === total;
    if (!signal.aborted) note();
  }
  return { onProgress, stop };
}
