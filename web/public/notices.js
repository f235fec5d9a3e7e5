// The service worker that shows notices of a turn. It is registered once for each player's seat, and controls no page.
const { scope } = self.registration;
const page = new URL(".", self.location.href).href;
const [player] = scope.slice(`${page}notices/`.length).split("/");

async function show({ title, body, table }) {
  const route = `/turn/${player}/${table}`;
  const { held } = await navigator.locks.query();
  // A notice can arrive late. Safari ends a subscription that shows nothing, so this one is shown silently, and closed.
  const silent = held.some(({ name }) => name === scope);
  const options = { body, icon: "icon-192.png", tag: scope, renotify: !silent, silent, data: route };
  await self.registration.showNotification(title, options);
  if (silent) for (const notice of await self.registration.getNotifications()) notice.close();
}

async function open(route) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const tab = tabs.find(({ url }) => new URL(".", url).href === page);
  if (!tab) return self.clients.openWindow(`${page}#${route}`);
  tab.postMessage({ route });
  return tab.focus();
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
