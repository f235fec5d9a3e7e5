import { answer, api, bearer, root } from "./client";
import type { Action, NewRematch, NewTable, Seat, Table } from "./types";

const at = (id: string, token?: string) => ({ params: { path: { id } }, headers: bearer(token) });

export const createTable = (body: NewTable) => answer(api.POST("/api/tables", { body }));

export const fetchTable = (id: string) => answer(api.GET("/api/tables/{id}", at(id)));

export const fetchMe = (id: string, token: string) => answer(api.GET("/api/page/tables/{id}/me", at(id, token)));

export const sendAction = ({ id, version }: Table, token: string | undefined, action: Action) =>
  answer(api.POST("/api/tables/{id}/actions", { ...at(id, token), body: { version, ...action } }));

export const joinTable = (id: string, name: string) =>
  answer(api.POST("/api/tables/{id}/seats", { ...at(id), body: { name } }));

export const reissueSeat = (id: string, token: string | undefined, seat: Seat) =>
  answer(api.POST("/api/tables/{id}/seats/{seat}/token", { params: { path: { id, seat } }, headers: bearer(token) }));

export const askRematch = (id: string, token: string | undefined, body?: NewRematch) =>
  answer(api.POST("/api/tables/{id}/rematch", { ...at(id, token), body }));

export const fetchRecord = (id: string) => answer(api.GET("/api/tables/{id}/record", { ...at(id), parseAs: "text" }));

export const recordUrl = (id: string) => `${root}/api/tables/${id}/record`;
