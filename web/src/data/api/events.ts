import { useEffect, useRef, useState } from "preact/hooks";
import { keptEvent } from "../storage/values/events";
import { answer, api, at, bearer, type Refusal } from "./client";
import { permanent, transient, useFailure } from "./failures";
import type { components, operations } from "./schema";
import { subscribe } from "./socket";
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

export const fetchEvent = (id: string, token: string | undefined) =>
  answer(api.GET("/api/page/events/{id}", at(id, token)));

/** The ids of the tables of all its rounds. */
export async function fetchEventTables(id: string, token: string): Promise<string[]> {
  const { pairings } = await answer(api.GET("/api/events/{id}", at(id, token)));
  return pairings.flatMap(({ games }) => games.map(({ table }) => table));
}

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

/** A list in which `[start, end]` stands for a slice of the earlier one. */
type Edits<Row> = (Row | [number, number])[];

interface EventChange {
  fields: Partial<OmbaEvent>;
  players: Edits<EventPlayer>;
  pairings: Edits<Pairing>;
}

const edited = <Row>(rows: Row[] | undefined, edits: Edits<Row>) =>
  edits.flatMap((it) => (Array.isArray(it) ? (rows?.slice(it[0], it[1]) ?? []) : [it]));

const changed = (event: OmbaEvent | undefined, { fields, players, pairings }: EventChange) =>
  ({
    ...event,
    ...fields,
    players: edited(event?.players, players),
    pairings: edited(event?.pairings, pairings),
  }) as OmbaEvent;

/**
 * The latest version of an event, which may lack earlier rounds. A token shows its player as present.
 * With a `player`, it may lack the other boards too.
 */
export function useEvent(id: string, token = tokenAt(id), options: { quiet?: boolean; player?: string | null } = {}) {
  const { quiet, player } = options;
  const [event, setEvent] = useState<OmbaEvent>();
  const [refusal, setRefusal] = useState<Refusal>();
  const retry = useRef(() => {});

  /** Takes the event from an answer, unless a later one has come already. */
  function accept(next: OmbaEvent) {
    setRefusal(undefined);
    setEvent((old) => (old?.id === next.id && old.version > next.version ? old : next));
  }

  useEffect(() => {
    const { refresh, stop } = subscribe({
      request: () => ({ topic: "event", key: id, token, player }),
      apply: changed,
      onValue: accept,
      poll: () => fetchEvent(id, token),
      onRefusal(refused) {
        setRefusal(refused);
        if (permanent(refused)) stop();
      },
    });
    retry.current = refresh;
    return stop;
  }, [id, token, player]);

  useFailure(quiet ? undefined : transient(refusal), () => retry.current());
  return { event: permanent(refusal) || event?.id !== id ? undefined : event, refusal: permanent(refusal), accept };
}

type Boards = Record<string, LiveBoard | undefined>;

/** The boards of an event by their tables' ids, as they stand. */
export function useBoards(id: string): Boards {
  const [boards, setBoards] = useState<Boards>({});
  useEffect(() => {
    const request = () => ({ topic: "boards", key: id, token: tokenAt(id) });
    return subscribe<Boards, Boards>({ request, apply: (old, news) => ({ ...old, ...news }), onValue: setBoards }).stop;
  }, [id]);
  return boards;
}
