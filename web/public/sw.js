// A site's build replaces this file. Elsewhere it retires the service worker of a site that had the same address.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([self.registration.unregister(), caches.delete(`omba ${self.registration.scope}`)])),
);
