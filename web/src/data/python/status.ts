import { computed, signal } from "@preact/signals";
import type { Kept } from "../offline/messages";

/** Why Python isn't running. A download that was cut off is tried again by itself, and the others on request. */
export type Trouble = "cut_off" | "unsupported" | "not_started";

/** How far this tab is with starting Python. */
export const python = signal<{ state: "starting" | "ready" | Trouble }>({ state: "starting" });

export const cannotRun = computed(() => ["unsupported", "not_started"].includes(python.value.state));

/** False while a guest or a pupil has needed nothing but the server. */
export const pythonWanted = signal(false);

/** On a first visit Python waits for the service worker, which then keeps what it downloads. */
export const downloads = { mayBegin: Promise.resolve() };

/** Null where the browser has no service worker: on plain HTTP, and in some private windows. */
export const kept = signal<Kept | null | undefined>(undefined);

/** Whether Python or its engine has yet to arrive. Where the site can't be kept, only Python's start shows that. */
export const isDownloading = computed(() => {
  const now = kept.value;
  return now === null || now?.trouble ? python.value.state !== "ready" : now?.fraction !== 1;
});

/** Whether a game with Coach is on screen. The coach's worker then stays. */
export const isCoaching = signal(false);
