import { signal } from "@preact/signals";
import type { KeptEvent } from "../../data/storage/values/events";

// A school's tablet passes from class to class, so a tab acts for a pupil only while it knows that they are there.

/** After so long without a sign of the pupil, someone else may hold the device. */
const PAUSE_MS = 20 * 60_000;
/** A tab that comes back later than this was restored, not reloaded. */
const RELOAD_MS = 60_000;
const CHECK_MS = 10_000;
const KEY = "omba.v1.attendance";

/** The tokens of the places whose pupils are at this tab. */
const attending = signal<string[]>([]);
let seenAt = Date.now();

export const isAttended = ({ token }: KeptEvent) => attending.value.includes(token);

export function attend({ token }: KeptEvent): void {
  noteActivity();
  attending.value = [...attending.peek(), token];
}

function lapse(): void {
  if (Date.now() - seenAt > PAUSE_MS && attending.peek().length) attending.value = [];
}

/** Restarts the idle time, unless it has already run out. */
export function noteActivity(): void {
  lapse();
  seenAt = Date.now();
}

/** Storage holds this only from one page to the next, so a copied tab and a killed browser ask. */
function takeOver(): void {
  try {
    const left = JSON.parse(sessionStorage[KEY]);
    sessionStorage.removeItem(KEY);
    if (Date.now() - left.at > RELOAD_MS) return;
    attending.value = left.tokens;
    seenAt = left.seenAt;
    lapse();
  } catch {
    // No page came before this one, or storage is refused.
  }
}

function handOver(): void {
  try {
    sessionStorage[KEY] = JSON.stringify({ tokens: attending.peek(), seenAt, at: Date.now() });
  } catch {
    // Without storage the next page has no place to ask about.
  }
}

export function keepAttendance(): void {
  takeOver();
  addEventListener("pageshow", takeOver);
  addEventListener("pagehide", handOver);
  // A screen reader clicks without a pointer.
  for (const touch of ["pointerdown", "keydown", "click"]) addEventListener(touch, noteActivity, true);
  document.addEventListener("visibilitychange", lapse);
  setInterval(lapse, CHECK_MS);
}
