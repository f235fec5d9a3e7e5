import { answer, api, at, bearer } from "./client";
import type { Seat } from "./types";

// Only a server can bring devices together, so these are no part of Host.

export const joinTable = (id: string, oldToken: string | undefined, name: string, key: string) =>
  answer(api.POST("/api/page/tables/{id}/seats", { ...at(id, oldToken), body: { name, key } }));

export const reissueSeat = (id: string, token: string | undefined, seat: Seat) =>
  answer(api.POST("/api/tables/{id}/seats/{seat}/token", { params: { path: { id, seat } }, headers: bearer(token) }));

export const fetchInvite = () => answer(api.GET("/api/page/invite"));

export const switchWifi = (on: boolean) => answer(api.PUT("/api/page/wifi", { body: { on } }));

export const fetchQr = (text: string) => answer(api.POST("/api/page/qr", { body: { text } }));
