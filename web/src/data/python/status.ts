import { computed, signal } from "@preact/signals";

/** Why Python isn't running. A download that was cut off is tried again by itself, and the others on request. */
export type Trouble = "cut_off" | "unsupported" | "not_started";

/** How far this tab is with starting Python. */
export const python = signal<{ state: "starting" | "ready" | Trouble }>({ state: "starting" });

export const cannotRun = computed(() => ["unsupported", "not_started"].includes(python.value.state));

/** False while a guest or a pupil has needed nothing but the server. */
export const pythonWanted = signal(false);

/** On a first visit Python waits for the service worker, which then keeps what it downloads. */
export const downloads = { mayBegin: Promise.resolve(), kept: 0 };

/** Whether a game with Coach is on screen. The coach's worker then stays. */
export const isCoaching = signal(false);
