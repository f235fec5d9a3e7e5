/**
 * Push subscriptions. Each player's seat has a service worker and a subscription of its own, so that ending one leaves
 * the others alone, and needs no server. The browser is the only record of which are on.
 */

import { signal } from "@preact/signals";
import { answer, api, at, bearer, root } from "../api/client";
import { installsByHand } from "../offline/installing";
import { inMemory } from "../storage/database";
import { lastGame, type Match } from "../storage/match";
import { heldMatches } from "../storage/matches";
import { readHeld } from "../storage/matchStore";

export type Obstacle = "insecure" | "homeScreen" | "unsupported" | "denied";

const SCOPES = `${root}/notices/`;

/** Goes up whenever this tab has begun or ended a subscription. */
export const subscriptionChanges = signal(0);

/** Why this browser can't show notices, if it can't. */
export function obstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return installsByHand ? "homeScreen" : "unsupported";
  return Notification.permission === "denied" ? "denied" : undefined;
}

/** A token lasts through a series, which may have several matches. */
async function scopeOf({ player, token }: Match): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(token));
  return `${SCOPES}${encodeURIComponent(player)}/${new Uint32Array(digest, 0, 2).join("-")}/`;
}

async function registrations(): Promise<ServiceWorkerRegistration[]> {
  const all = (await navigator.serviceWorker?.getRegistrations().catch(() => undefined)) ?? [];
  return all.filter(({ scope }) => scope.startsWith(SCOPES));
}

async function registrationOf(match: Match) {
  for (const registration of await registrations())
    if (registration.scope === (await scopeOf(match))) return registration;
}

const subscriptionOf = async (match: Match) => (await registrationOf(match))?.pushManager.getSubscription();

export const isSubscribed = async (match: Match) => Boolean(await subscriptionOf(match).catch(() => undefined));

/** One change at a time among all tabs, so that renewing can't bring back what was just stopped. */
async function change(work: () => Promise<unknown>): Promise<void> {
  await navigator.locks.request(SCOPES, work).finally(() => subscriptionChanges.value++);
}

async function register(match: Match): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(`${root}/notices.js`, { scope: await scopeOf(match) });
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== "redundant")
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  return registration;
}

async function send({ pushManager }: ServiceWorkerRegistration, match: Match, title: string): Promise<void> {
  const { id, own } = lastGame(match);
  const { key } = await answer(api.GET("/api/page/tables/{id}/push-key", at(id, match.token)));
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await ask().catch(async (error) => {
    // The server has another key, as after it was restored from an old backup.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const body = { endpoint: subscription.endpoint, p256dh, auth, title, name: own?.name };
  await answer(api.PUT("/api/page/tables/{id}/subscription", { ...at(id, match.token), body }));
}

/** A server that isn't told learns it from the push service, at its next notice. */
async function end(registration: ServiceWorkerRegistration | undefined, token?: string): Promise<void> {
  const subscription = await registration?.pushManager.getSubscription().catch(() => undefined);
  await subscription?.unsubscribe().catch(() => {});
  await registration?.unregister();
  const body = subscription && { endpoint: subscription.endpoint };
  if (body && token) api.POST("/api/page/unsubscribe", { headers: bearer(token), body }).catch(() => {});
}

/** It needs the permission first. If it fails, it leaves no subscription. */
export const subscribe = (match: Match, title: string) =>
  change(async () => {
    const registration = await register(match);
    await send(registration, match, title).catch(async (error) => {
      await end(registration, match.token);
      throw error;
    });
  });

export const unsubscribe = (match: Match) => change(async () => end(await registrationOf(match), match.token));

/** Sends a subscription again, if there is one: its title or its endpoint may have changed. */
export async function renew(match: Match, title: string): Promise<void> {
  if (obstacle()) return;
  await change(async () => {
    const registration = await registrationOf(match);
    if (registration) await send(registration, match, title);
  }).catch(() => {});
}

/** Ends the subscriptions of seats that nobody on this device has. If storage fails, it ends none. */
export async function endUnseated(): Promise<void> {
  const all = await registrations();
  if (!all.length || inMemory.peek()) return;
  const seated = [...heldMatches.peek(), ...(await readHeld())].filter(({ unseated }) => !unseated);
  const scopes = await Promise.all(seated.map(scopeOf));
  for (const registration of all) if (!scopes.includes(registration.scope)) await change(() => end(registration));
}

/** Closes the seat's notices, and has its service worker close any that come until the signal ends the looking. */
export async function whileLooking(match: Match, ended: AbortSignal): Promise<void> {
  const registration = await registrationOf(match);
  if (!registration) return;
  for (const notice of await registration.getNotifications()) notice.close();
  const untilEnded = () => ended.aborted || new Promise((done) => ended.addEventListener("abort", done));
  await navigator.locks.request(registration.scope, { mode: "shared" }, untilEnded);
}

/** The server then sends none of the player's devices a notice of this version's turn. */
export const reportSeen = (id: string, token: string, version: number) =>
  api.POST("/api/page/tables/{id}/seen", { ...at(id, token), body: { version } }).catch(() => {});
