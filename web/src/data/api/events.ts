import ReconnectingSocket from "partysocket/ws";
import { useEffect, useRef, useState } from "preact/hooks";
import { keptEvent } from "../storage/values/events";
import { checkServer } from "./about";
import { answer, api, at, bearer, type Refusal, root } from "./client";
import { permanent, transient, useFailure } from "./failures";
import type { components, operations } from "./schema";
import { fetchUntilSilent } from "./transport";
import type { Seat } from "./types";

// Only a server holds events, so these are no part of Host.

type Schemas = components["schemas"];
export type OmbaEvent = Schemas["Event"];
export type EventPlayer = Schemas["EventPlayer"];
export type Pairing = Schemas["Pairing"];
export type EventAction = operations["act_on_event"]["requestBody"]["content"]["application/json"];

/** A socket's messages are no part of the schema. */
export interface LiveBoard {
  position: string;
  turn: Seat;
  waiting_since: number;
  stand_in: Seat[];
  rival: string | null;
}

export const kindOfCode = async (code: string) =>
  (await answer(api.GET("/api/page/codes/{code}", { params: { path: { code } } }))).kind;

export const createEvent = (body: Schemas["NewEvent"]) => answer(api.POST("/api/events", { body }));

/** A locked event needs a token even to be looked at. */
export const tokenAt = (id: string) => keptEvent(id)?.token;

export const fetchEvent = (id: string, token: string | undefined) => answer(api.GET("/api/events/{id}", at(id, token)));

export const whoAt = (id: string, token: string) => answer(api.GET("/api/page/events/{id}/me", at(id, token)));

export const joinEvent = (id: string, name: string, key: string) =>
  answer(api.POST("/api/events/{id}/players", { ...at(id), body: { name, key } }));

export const startRound = (id: string, token: string, round: number) =>
  answer(api.POST("/api/events/{id}/rounds", { ...at(id, token), body: { round } }));

export const directEvent = (id: string, token: string, body: EventAction) =>
  answer(api.POST("/api/events/{id}/actions", { ...at(id, token), body }));

export const reissuePlace = (id: string, token: string, player: string) =>
  answer(
    api.POST("/api/events/{id}/players/{player}/token", { params: { path: { id, player } }, headers: bearer(token) }),
  );

export type Export = "standings.csv" | "games.csv" | "records.zip";

/** Where the decimal sign is a comma, spreadsheets expect semicolons between cells. */
const usesSemicolons = () => (1.5).toLocaleString(navigator.language).includes(",");

export const exportEvent = (
  id: string,
  token: string,
  file: Export,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
) =>
  answer(
    api.GET(`/api/events/{id}/${file}`, {
      ...at(id, token),
      querySerializer: () => (file.endsWith(".csv") && usesSemicolons() ? "separator=semicolon" : ""),
      parseAs: "blob",
      signal,
      fetch: (request) => fetchUntilSilent(request, onProgress),
    }),
  );

export const deleteEvent = (id: string, token: string) => answer(api.DELETE("/api/events/{id}", at(id, token)));

const TICK_MS = 2000;
const QUIET_MS = 15_000;

const connect = (path: string) =>
  new ReconnectingSocket(`${root.replace(/^http/, "ws")}${path}`, [], {
    minReconnectionDelay: 500,
    maxReconnectionDelay: 5000,
  });

/** The latest version of an event: by socket, and by polling whenever that is down. A token shows its player as present. */
export function useEvent(id: string, token = tokenAt(id), { quiet = false } = {}) {
  const [event, setEvent] = useState<OmbaEvent>();
  const [refusal, setRefusal] = useState<Refusal>();
  const retry = useRef(() => {});

  /** Takes the event from an answer, unless a later one has come already. */
  function accept(next: OmbaEvent) {
    setRefusal(undefined);
    setEvent((old) => (old?.id === next.id && old.version > next.version ? old : next));
  }

  useEffect(() => {
    const socket = connect(`/api/events/${encodeURIComponent(id)}/live`);
    const stopped = new AbortController();
    let heardAt = Date.now();
    let pinged = false;
    let polling = false;

    async function refresh() {
      polling = true;
      await fetchEvent(id, token).then(accept, (refused: Refusal) => {
        setRefusal(refused);
        if (permanent(refused)) stop();
      });
      polling = false;
    }

    function tick() {
      if (socket.readyState !== socket.OPEN) {
        if (!polling) refresh();
      } else if (Date.now() - heardAt > QUIET_MS + (pinged ? 2 * TICK_MS : 0)) {
        if (pinged) socket.reconnect();
        else socket.send(JSON.stringify({ ping: true }));
        heardAt = Date.now() - QUIET_MS;
        pinged = !pinged;
      }
    }

    function stop() {
      stopped.abort();
      clearInterval(ticker);
      socket.close();
    }

    socket.onopen = () => {
      if (token) socket.send(JSON.stringify({ token }));
      checkServer();
    };
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      pinged = false;
      const message = JSON.parse(data);
      if (message.id) accept(message);
    };
    const ticker = setInterval(tick, TICK_MS);
    // A tablet that has slept may hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), stopped);
    retry.current = refresh;
    refresh();
    return stop;
  }, [id, token]);

  useFailure(quiet ? undefined : transient(refusal), () => retry.current());
  return { event: permanent(refusal) || event?.id !== id ? undefined : event, refusal: permanent(refusal), accept };
}

/** The boards of an event by their tables' ids, as they stand. */
export function useBoards(id: string): Record<string, LiveBoard | undefined> {
  const [boards, setBoards] = useState<Record<string, LiveBoard>>({});
  useEffect(() => {
    const socket = connect(`/api/page/events/${encodeURIComponent(id)}/boards`);
    const stopped = new AbortController();
    socket.onopen = () => socket.send(JSON.stringify({ token: tokenAt(id) }));
    socket.onmessage = ({ data }) => setBoards((old) => ({ ...old, ...JSON.parse(data).boards }));
    document.addEventListener("visibilitychange", () => document.hidden || socket.reconnect(), stopped);
    return () => {
      stopped.abort();
      socket.close();
    };
  }, [id]);
  return boards;
}
