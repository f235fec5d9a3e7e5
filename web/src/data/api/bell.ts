import ReconnectingSocket from "partysocket/ws";
import { root } from "./client";
import type { HeldGame, Place } from "./types";

/** The most games in one request or message. */
const AT_ONCE = 50;
const POLL_MS = 5000;

export const inParts = (ask: (games: HeldGame[]) => Promise<Place[]>) => async (games: HeldGame[]) => {
  const places: Place[] = [];
  for (let at = 0; at < games.length; at += AT_ONCE) places.push(...(await ask(games.slice(at, at + AT_ONCE))));
  return places;
};

/** Says which games may have changed: by one socket, and by the clock for those that it doesn't cover. */
export function ring(games: HeldGame[], onChange: (ids: string[]) => void): () => void {
  const url = `${root.replace(/^http/, "ws")}/api/page/places/live`;
  const socket = new ReconnectingSocket(url, [], { minReconnectionDelay: 500, maxReconnectionDelay: POLL_MS });
  const stopped = new AbortController();
  const ids = games.map(({ id }) => id);

  socket.onopen = () => socket.send(JSON.stringify({ games: games.slice(0, AT_ONCE) }));
  socket.onmessage = ({ data }) => {
    const { changed } = JSON.parse(data);
    // The first message names none: anything may have happened before it.
    onChange(changed.length ? changed : ids);
  };
  const ticker = setInterval(() => {
    if (!document.hidden) onChange(ids.slice(socket.readyState === socket.OPEN ? AT_ONCE : 0));
  }, POLL_MS);
  // A phone that has slept may hold a socket that looks open and is dead.
  const wake = () => document.hidden || socket.reconnect();
  document.addEventListener("visibilitychange", wake, stopped);
  addEventListener("online", wake, stopped);

  return () => {
    stopped.abort();
    clearInterval(ticker);
    socket.close();
  };
}
