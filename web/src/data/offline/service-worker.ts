// Keeps one build of the site whole, and serves it without a network.
import { registerRoute, setCatchHandler } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";
import { type Answers, HANDOVER, type Kept, type SiteFile } from "./messages";

declare const self: ServiceWorkerGlobalScope;
declare const FILES: SiteFile[];
/** The script that this build's page starts from. */
declare const ENTRY: string;

// The build writes the list out wherever it is named, and each copy would have objects of its own.
const files = FILES;
const { scope } = self.registration;
const cacheName = `omba ${scope}`;
/** Bytes so far, of the files that are on their way. */
const arrived = new Map<SiteFile, number>();
let filling: Promise<void> | undefined;
let trouble: Kept["trouble"];

/** Builds share a cache, so that an update fetches only what has changed. */
const keyOf = (file: SiteFile) => `${scope}${file.path}?${file.sha256}`;
const sizeOf = (sizes: number[]) => sizes.reduce((sum, size) => sum + size, 0);

function fileAt(address: string): SiteFile | undefined {
  const bare = address.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return files.find(({ path }) => scope + path === bare);
}

/** Neither a later build's file nor a hotel's login page may be kept. A server may edit the page, so that has no hash. */
async function isGenuine(file: SiteFile, response: Response): Promise<boolean> {
  const counter = new TransformStream({
    transform(chunk: Uint8Array, controller) {
      arrived.set(file, (arrived.get(file) ?? 0) + chunk.length);
      trouble = undefined;
      controller.enqueue(chunk);
    },
  });
  const body = new Response(response.body?.pipeThrough(counter));
  if (!file.path) return (await body.text()).includes(ENTRY);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === file.sha256;
}

/** The file from the cache, or else into it. Whoever asks meanwhile waits, so that nothing is fetched twice. */
async function obtain(file: SiteFile, event: ExtendableEvent): Promise<Response> {
  const strategy = new CacheFirst({
    cacheName,
    matchOptions: { ignoreVary: true },
    plugins: [
      {
        cacheKeyWillBeUsed: async () => keyOf(file),
        cacheWillUpdate: async ({ response }) =>
          response.ok && (await isGenuine(file, response.clone())) ? response : null,
      },
    ],
  });
  const request = new Request(scope + file.path, { cache: file.path.startsWith("assets/") ? "default" : "no-cache" });
  return await navigator.locks.request(keyOf(file), async () => {
    const [response, stored] = strategy.handleAll({ request, event });
    await stored.catch((error) => {
      if (error?.name === "QuotaExceededError") trouble = "no_room";
    });
    arrived.delete(file);
    return response;
  });
}

async function missing(): Promise<SiteFile[]> {
  const keys = (await (await caches.open(cacheName)).keys()).map(({ url }) => url);
  return files.filter((file) => !keys.includes(keyOf(file)));
}

/** A file that fails holds up no other, so that even a visit that was cut off may leave a page that opens. */
async function fill(event: ExtendableEvent): Promise<void> {
  for (const file of await missing()) {
    await obtain(file, event).catch(() => {});
    if (trouble === "no_room") break;
  }
  const [lacking] = await missing();
  if (lacking) throw new Error(`${scope}${lacking.path} could not be kept`);
}

async function keep(event: ExtendableEvent): Promise<Kept> {
  const wanted = await missing().catch(() => undefined);
  if (!wanted) return { fraction: 0, trouble: "no_room" };
  if (!wanted.length) return { fraction: 1 };
  if (trouble === "no_room" && !filling) {
    // The page stops asking, so the next question is a new visit's, which gets a fresh try.
    trouble = undefined;
    return { fraction: 0, trouble: "no_room" };
  }
  filling ??= fill(event)
    .catch(() => {
      trouble ??= "cut_off";
    })
    .finally(() => {
      filling = undefined;
    });
  event.waitUntil(filling);
  const toCome = sizeOf(wanted.map((file) => Math.max(1, file.size - (arrived.get(file) ?? 0))));
  return { fraction: 1 - toCome / sizeOf(files.map(({ size }) => size)), trouble };
}

async function isAlone(): Promise<boolean> {
  const windows = await self.clients.matchAll({ includeUncontrolled: true, type: "window" });
  return windows.filter(({ url }) => fileAt(url)?.path === "").length <= 1;
}

async function takeOver(): Promise<void> {
  self.skipWaiting();
}

/**
 * Chromium puts off a takeover if the old build is asked for a file just then, and so might make it in mid-game.
 * So the tab waits on a page that asks for nothing, and each refresh of that page is a fresh try.
 */
async function handOver(): Promise<Response> {
  const { waiting } = self.registration;
  if (!waiting) return Response.redirect(scope);
  waiting.postMessage("takeOver");
  return new Response(
    `<!doctype html><title>Omba</title><link rel="icon" href="data:,">
    <meta name="color-scheme" content="light dark"><meta http-equiv="refresh" content="1">
    <script>navigator.serviceWorker.oncontrollerchange = () => location.reload()</script>`,
    { headers: { "Content-Type": "text/html" } },
  );
}

async function dropOtherBuilds(): Promise<void> {
  // A still later build is filling the cache, and will tidy up in its turn.
  if (self.registration.installing) return;
  const cache = await caches.open(cacheName);
  const ours = files.map(keyOf);
  for (const key of await cache.keys()) if (!ours.includes(key.url)) await cache.delete(key);
}

// The first build serves at once, so that Python's downloads pass through it. An update must be whole first.
self.addEventListener("install", (event) => {
  if (self.registration.active) event.waitUntil(fill(event));
});

self.addEventListener("activate", (event) => event.waitUntil(Promise.all([self.clients.claim(), dropOtherBuilds()])));

self.addEventListener("message", (event) => {
  const question: keyof Answers = event.data;
  event.waitUntil({ keep, isAlone, takeOver }[question](event).then((answer) => event.ports[0]?.postMessage(answer)));
});

registerRoute(scope + HANDOVER, handOver);
// Anything that the build doesn't list, such as api/ or another site below this one, is left to the network.
registerRoute(
  ({ url }) => fileAt(url.href),
  ({ params, event }) => obtain(params as unknown as SiteFile, event),
);
setCatchHandler(({ request }) => fetch(request));
