// A site's build replaces this file. Elsewhere it retires the service worker of a site that had the same address.
const emptyCache = () => caches.delete(`omba ${self.registration.scope}`);

// Chromium may put off the takeover. With its cache empty, the old worker passes the new page on meanwhile.
async function retire() {
  await emptyCache();
  for (const tab of await self.clients.matchAll({ includeUncontrolled: true })) tab.postMessage("retired");
  self.skipWaiting();
}

self.addEventListener("install", (event) => event.waitUntil(retire()));
self.addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([self.registration.unregister(), emptyCache()])),
);
