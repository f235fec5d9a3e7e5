/** Browsers for Vitest: each has its own storage, and its own instances of the page's modules. */

import "fake-indexeddb/auto";
import { setMaxListeners } from "node:events";
import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";

export const ROOT = "https://club.example";

export class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** The device whose turn it is. */
export const current = { device: undefined };

export function use(device) {
  current.device = device;
  for (const [name, value] of Object.entries(device.globals)) vi.stubGlobal(name, value);
  return device;
}

/** The page's modules, started afresh on this storage. */
export async function launch({ indexedDB = new IDBFactory(), localStorage = new Storage() } = {}) {
  const events = new EventTarget();
  setMaxListeners(0, events);
  const globals = {
    indexedDB,
    localStorage,
    sessionStorage: new Storage(),
    addEventListener: events.addEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
  };
  const device = use({ globals });
  vi.resetModules();
  const names =
    "assessing background copies database forgetMatch match matches matchStore migration move results seated stars sync tableStore tally".split(
      " ",
    );
  const paths = [...names, "backup/save", "backup/restore", "../api/client", "values/players", "values/plans"];
  for (const path of paths) Object.assign(device, await import(/* @vite-ignore */ `../${path}.ts`));
  await device.openStorage();
  return device;
}

vi.stubGlobal("SITE", false);
vi.stubGlobal("location", new URL(ROOT));
vi.stubGlobal("history", { replaceState() {} });
vi.stubGlobal("navigator", { languages: ["en"] });
vi.stubGlobal(
  "BroadcastChannel",
  class {
    postMessage() {}
  },
);
vi.stubGlobal(
  "StorageEvent",
  class extends Event {
    constructor(type, { key }) {
      super(type);
      this.key = key;
    }
  },
);
