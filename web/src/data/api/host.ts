import { computed, effect, signal, untracked } from "@preact/signals";
import { cannotRun, isDownloading, kept, pythonWanted } from "../python/status";
import { BROWSER, gameIn } from "../storage/match";
import { heldMatch } from "../storage/matches";
import { storedMatches } from "../storage/matchStore";
import { finishMove } from "../storage/move";
import { findTable } from "../storage/tableStore";
import { player } from "../storage/values/players";
import * as inBrowser from "./browser";
import { hasServer, type Refusal, root } from "./client";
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

const isAtServer = (id: string) => storedMatches.value.some((match) => match.home === root && gameIn(match, id));

/** A table stays where it was made, until its match is moved. */
export async function hostOf(id: string): Promise<Host> {
  return local && (!hasServer || (!untracked(() => isAtServer(id)) && (await findTable(id)))) ? local.browser : server;
}

/** A service worker from an earlier visit soon says whether it has the whole site. */
const cacheIsKnown = () =>
  new Promise<void>((known) => {
    if (kept.peek() !== undefined || !navigator.serviceWorker?.controller) return known();
    const stop = effect(() => {
      if (kept.value === undefined) return;
      stop();
      known();
    });
  });

/** For a question or a game with no guests: the browser if it can, but nobody waits for a download if there is a server. */
export async function nearest(): Promise<Host & Questions> {
  if (!local || !hasServer) return local?.browser ?? server;
  if (!pythonWanted.peek()) return server;
  await cacheIsKnown();
  return !isDownloading.peek() && (await local.isRunning()) ? local.browser : server;
}

export const ask: Ask = async (name, body) => (await nearest()).ask(name, body);

/** Whether a new game is waiting for the download, because there is no server to play it meanwhile. */
export const gameWaits = signal(false);

/** Resolves once a game can be begun, or Python has failed. False if the player has gone to another screen by then. */
export async function readyForGame(): Promise<boolean> {
  if (!local || hasServer) return true;
  const left = new Promise<false>((resolve) => addEventListener("hashchange", () => resolve(false), { once: true }));
  gameWaits.value = isDownloading.peek();
  const stays = await Promise.race([local.isRunning().then(() => true), left]);
  gameWaits.value = false;
  return stays;
}

/** A new table, with its home: the server if it has a seat for a guest. */
export async function createTable(wanted: NewTable) {
  const hasGuests = wanted.seats.some(({ kind }) => kind === "open");
  const chosen = hasGuests && hasServer ? server : await nearest();
  const awaitsPython = (chosen === server && hasPython && !cannotRun.peek() && !hasGuests) || undefined;
  return { ...(await chosen.createTable(wanted)), home: chosen === server ? root : BROWSER, awaitsPython };
}

/** Whether the server has refused only because it has just given the table up to this browser. */
async function hasComeHere(id: string, { code }: Refusal): Promise<boolean> {
  if (code !== "no_table" && code !== "bad_token") return false;
  await finishMove(player.peek().id, id);
  return (await hostOf(id)) !== server;
}

async function atHost<T>(id: string, request: (host: Host) => Promise<T>): Promise<T> {
  const place = await hostOf(id);
  return request(place).catch(async (refusal) =>
    place === server && (await hasComeHere(id, refusal)) ? atHost(id, request) : Promise.reject(refusal),
  );
}

/** The application. No screen knows where it runs. */
export const host: Omit<Host, "about" | "createTable" | "places" | "watchGames"> = {
  table: (id, token) => atHost(id, (it) => it.table(id, token)),
  me: (id, token) => atHost(id, (it) => it.me(id, token)),
  act: (id, token, action) => atHost(id, (it) => it.act(id, token, action)),
  rematch: (id, token, wanted) => atHost(id, (it) => it.rematch(id, token, wanted)),
  record: (id, token = heldMatch(id)?.token) => atHost(id, (it) => it.record(id, token)),
  follow(id, token, { onTable, onRefusal }) {
    let following: ReturnType<Host["follow"]> | undefined;
    let followed: Host | undefined;
    let stopped = false;
    function followAt(place: Host) {
      if (stopped || place === followed) return;
      following?.stop();
      followed = place;
      following = place.follow(id, token, {
        onTable,
        onRefusal(refusal) {
          if (place !== server) return refusal.code === "no_table" && hasServer ? followAt(server) : onRefusal(refusal);
          hasComeHere(id, refusal).then((has) => (has ? begin() : place === followed && onRefusal(refusal)), onRefusal);
        },
      });
    }
    function begin() {
      hostOf(id).then(followAt, (failure) => {
        onRefusal(failure);
        if (!stopped) setTimeout(begin, RETRY_MS);
      });
    }
    const stopWatching = computed(() => isAtServer(id)).subscribe(begin);
    return {
      refresh: () => following?.refresh(),
      stop() {
        stopped = true;
        stopWatching();
        following?.stop();
      },
    };
  },
};
