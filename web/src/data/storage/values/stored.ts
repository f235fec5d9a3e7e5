import { signal } from "@preact/signals";
import { storageFails } from "../database";
import { announceWrite, writeDurably } from "../journal";

/** The format's version is part of every key: a later format reads these and leaves them whole. */
const PREFIX = "omba.v1.";

/** The name of everything that this browser keeps. */
export function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

export function readStored(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
  } catch {
    return undefined;
  }
}

export const erase = (name: string) => writeStored(name, undefined);

export function writeStored(name: string, value: unknown): Promise<void> {
  const writing = writeDurably(PREFIX + name, JSON.stringify(value) ?? null);
  announceWrite(PREFIX + name);
  return writing;
}

export interface Stored<T> {
  readonly value: T;
  /** Takes effect at once, and resolves when it is on disk. */
  update(change: (value: T) => T): Promise<void>;
}

/** A reactive value that this browser keeps and its tabs share. Where storage is refused, it lasts as long as the tab. */
export function stored<T>(name: string, initial: T): Stored<T> {
  const key = PREFIX + name;

  function read(fallback: T): T {
    try {
      const kept = JSON.parse(localStorage.getItem(key) ?? "");
      if (kept?.constructor !== initial?.constructor) return fallback;
      return kept.constructor === Object ? { ...initial, ...kept } : kept;
    } catch {
      return fallback;
    }
  }

  let unsaved = false;
  const current = signal(read(initial));
  addEventListener("storage", (event) => {
    if (event.key === key) current.value = read(initial);
  });

  return {
    get value(): T {
      return current.value;
    },
    async update(change) {
      // Another tab's change may not have been announced yet.
      const changed = change(unsaved ? current.peek() : read(current.peek()));
      current.value = changed;
      try {
        unsaved = false;
        await writeDurably(key, JSON.stringify(changed));
      } catch {
        unsaved = true;
        storageFails.value = true;
      }
    },
  };
}
