import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";

const PAGE = "https://club.example/omba/";
const scope = `${PAGE}notices/12-34/56-78/`;
const ROUTE = "/turn/12-34/k7m2px9q4r";

/** The service worker, once it has shown one notice, in a browser with these tabs and locks. */
async function notified(urls: string[], locks: string[] = []) {
  const listeners = {};
  const notice = { close: vi.fn() };
  const tabs = urls.map((url) => ({ url, postMessage: vi.fn(), focus: vi.fn() }));
  const openWindow = vi.fn();
  const self = {
    location: { href: `${PAGE}notices.js` },
    registration: {
      scope,
      showNotification: async (title, options) => Object.assign(notice, { title }, options),
      getNotifications: async () => [notice],
    },
    clients: { matchAll: async () => tabs, openWindow },
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
  };
  const navigator = { locks: { query: async () => ({ held: locks.map((name) => ({ name })) }) } };
  runInNewContext(readFileSync("public/notices.js", "utf8"), { self, navigator, URL });
  const send = (name, event) => new Promise((waitUntil) => listeners[name]({ ...event, waitUntil }));
  await send("push", { data: { json: () => ({ title: "Your turn", body: "Ann – Ben", table: "k7m2px9q4r" }) } });
  return { notice, tabs, openWindow, tap: () => send("notificationclick", { notification: notice }) };
}

test("a tap opens the table for the notice's player, and leaves another site's tab alone", async () => {
  const { tabs, openWindow, tap } = await notified(["https://club.example/", `${PAGE}other/`]);
  await tap();
  expect(openWindow).toHaveBeenCalledExactlyOnceWith(`${PAGE}#${ROUTE}`);
  for (const tab of tabs) expect(tab.postMessage).not.toHaveBeenCalled();
});

test("a tap uses a tab that has Omba open", async () => {
  const { tabs, openWindow, tap } = await notified([`${PAGE}index.html#/learn`]);
  await tap();
  expect(tabs[0].postMessage).toHaveBeenCalledExactlyOnceWith({ route: ROUTE });
  expect(tabs[0].focus).toHaveBeenCalled();
  expect(openWindow).not.toHaveBeenCalled();
});

test.each([
  [scope, true],
  [`${PAGE}notices/first/56-78/`, false],
])("a late notice is silent and closed only if its own player is looking", async (lock, silent) => {
  const { notice } = await notified([PAGE], [lock]);
  expect(notice).toMatchObject({ title: "Your turn", body: "Ann – Ben", silent });
  expect(notice.close).toHaveBeenCalledTimes(Number(silent));
});
