import { cannotRun, python, pythonWanted } from "../python/status";
import { BROWSER, gameIn } from "../storage/match";
import { heldMatch } from "../storage/matches";
import { storedMatches } from "../storage/matchStore";
import { findTable } from "../storage/tableStore";
import * as inBrowser from "./browser";
import { hasServer, root } from "./client";
import { RETRY_MS } from "./failures";
import type { Host, Questions } from "./interface";
import { server } from "./server";
import type { Ask, NewTable } from "./types";

/** Without HTTPS nothing could be kept for playing offline, so a page that has a server then plays there. */
const local = SITE && (isSecureContext || !hasServer) ? inBrowser : undefined;

export const hasPython = Boolean(local);
export const startPython = () => local?.start();
export const restartPython = () => local?.restart();

/** The host at a match's home, if this page can reach it. */
export const hostAt = (home: string | undefined): Host | undefined =>
  home === BROWSER ? (cannotRun.value ? undefined : local?.browser) : hasServer && home === root ? server : undefined;

/** A table stays where it was made, until it is moved to the server. */
export async function hostOf(id: string): Promise<Host> {
  const isAtServer = storedMatches.peek().some((match) => match.home === root && gameIn(match, id));
  return local && (!hasServer || (!isAtServer && (await findTable(id)))) ? local.browser : server;
}

/** For a new game with no guests: the browser, if it can. */
async function preferred() {
  return local && (!hasServer || (pythonWanted.peek() && (await local.isRunning()))) ? local.browser : server;
}

/** For a question: the same, except that nobody waits for a first visit's download while a server could answer. */
export async function nearest(): Promise<Host & Questions> {
  const downloading = python.value.state !== "ready" && !navigator.serviceWorker?.controller;
  return hasServer && downloading ? server : preferred();
}

export const ask: Ask = async (name, body) => (await nearest()).ask(name, body);

/** A new table, with its home: the server if it has a seat for a guest. */
export async function createTable(wanted: NewTable) {
  const hasGuests = wanted.seats.some(({ kind }) => kind === "open");
  const chosen = hasGuests && hasServer ? server : await preferred();
  return { ...(await chosen.createTable(wanted)), home: chosen === server ? root : BROWSER };
}

/** The application. No screen knows where it runs. */
export const host: Omit<Host, "about" | "createTable" | "places" | "ring"> = {
  table: async (id, token) => (await hostOf(id)).table(id, token),
  me: async (id, token) => (await hostOf(id)).me(id, token),
  act: async (id, token, action) => (await hostOf(id)).act(id, token, action),
  rematch: async (id, token, wanted) => (await hostOf(id)).rematch(id, token, wanted),
  record: async (id, token = heldMatch(id)?.token) => (await hostOf(id)).record(id, token),
  follow(id, token, { onTable, onRefusal }) {
    let following: ReturnType<Host["follow"]> | undefined;
    let stopped = false;
    function followAt(place: Host) {
      following?.stop();
      if (stopped) return;
      following = place.follow(id, token, {
        onTable,
        onRefusal(refusal) {
          const hasMoved = refusal.code === "no_table" && hasServer && place !== server;
          hasMoved ? followAt(server) : onRefusal(refusal);
        },
      });
    }
    function begin() {
      hostOf(id).then(followAt, (failure) => {
        onRefusal(failure);
        if (!stopped) setTimeout(begin, RETRY_MS);
      });
    }
    begin();
    return {
      refresh: () => following?.refresh(),
      stop() {
        stopped = true;
        following?.stop();
      },
    };
  },
};
