// The page's side of the service worker: the first download, and updates.
import { signal } from "@preact/signals";
import { nearest } from "../api/host";
import { kept, python } from "../python/status";
import { type Answers, HANDOVER, type Kept } from "./messages";

const WATCH_MS = 200;
const PATIENCE_MS = 3000;
const LONGEST_RETRY_MS = 30_000;

/** A newer build that is fully cached, and not yet in use. */
export const update = signal<ServiceWorker | null>(null);

let retryMs = 1000;

const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));
const next = (target: EventTarget, event: string) =>
  new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

function beforeRetry(): Promise<unknown> {
  retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
  return Promise.race([pause(retryMs), next(window, "online")]);
}

/** Undefined if no answer comes: a browser may stop its service worker at any moment. */
function ask<Q extends keyof Answers>(worker: ServiceWorker, question: Q): Promise<Answers[Q] | undefined> {
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise<Answers[Q]>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  worker.postMessage(question, [port2]);
  return Promise.race([answer, pause(PATIENCE_MS)]);
}

function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const note = () => {
    update.value = registration.active && registration.waiting;
    registration.installing?.addEventListener("statechange", note, { once: true });
  };
  const look = () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  };
  note();
  registration.addEventListener("updatefound", note);
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  if (navigator.serviceWorker.controller) look();
}

/** A page never runs on under another build's service worker. */
export function reloadWhenReplaced(): void {
  const workers = navigator.serviceWorker;
  let ours = workers?.controller;
  workers?.addEventListener("message", async ({ data }) => {
    if (data !== "retired" || !ours) return;
    // A reload during the takeover can hang in Chromium. Without a registration it goes straight to the server.
    ours = null;
    await (await workers.getRegistration())?.unregister();
    location.reload();
  });
  workers?.addEventListener("controllerchange", () => {
    if (ours !== workers.controller && ours?.scriptURL === workers.controller?.scriptURL) location.reload();
    ours = workers.controller;
  });
}

async function register(workers: ServiceWorkerContainer): Promise<ServiceWorkerRegistration> {
  const found = await workers.getRegistration();
  if (found?.active && found.scope === new URL(".", location.href).href) return found;
  return workers.register("sw.js").catch(async (error) => {
    if (!["TypeError", "NetworkError"].includes(error.name)) throw error;
    kept.value = { fraction: 0, trouble: "cut_off" };
    await beforeRetry();
    return register(workers);
  });
}

async function download(workers: ServiceWorkerContainer): Promise<void> {
  let registration = await register(workers);
  watchForUpdates(registration);
  // Browsers differ in when a first service worker shows as active, so no event is relied on.
  while (true) {
    const { active } = registration;
    const now: Kept = (active ? await ask(active, "keep") : { fraction: 0 }) ?? kept.peek() ?? { fraction: 0 };
    kept.value = now;
    // A line can come back with no "online" event. Any question starts Python again.
    if (now.fraction === 1 && python.peek().state === "cut_off")
      nearest()
        .then((host) => host.about())
        .catch(() => undefined);
    if (now.trouble === "no_room") return;
    if (now.fraction !== 1) {
      await (now.trouble ? beforeRetry() : pause(WATCH_MS));
      continue;
    }
    // The browser or the user may empty the cache at any time, and remove the service worker with it.
    await Promise.race([next(document, "visibilitychange"), next(window, "hashchange"), next(window, "focus")]);
    const found = await register(workers);
    if (found !== registration) watchForUpdates(found);
    registration = found;
  }
}

/** Starts caching the site. Resolves once downloads pass through the service worker, or that has failed. */
export async function keepSite(): Promise<void> {
  const workers = navigator.serviceWorker;
  const downloaded = download(workers).catch(() => {
    kept.value = null;
  });
  if (workers?.controller) return;
  await Promise.race([downloaded, workers && next(workers, "controllerchange"), pause(PATIENCE_MS)]);
}

/** Moves to the waiting build, unless another tab uses this one or something has got under way. */
export async function applyUpdate(waiting: ServiceWorker, isAtRest: () => boolean): Promise<void> {
  if ((await ask(waiting, "isAlone")) && isAtRest()) location.replace(HANDOVER);
}
