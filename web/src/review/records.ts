import { answer, api, Refusal } from "../api/client";
import type { Problem } from "../api/types";
import { stored } from "../stored/stored";

const MOST_BYTES = 1_000_000;

/** The last record that was opened, so that its review outlasts a reload. */
export const opened = stored("record", "");

/** Sent as bytes, since the server knows more encodings than the browser does. */
export async function openRecord(bytes: Blob) {
  if (bytes.size > MOST_BYTES) throw new Refusal({ code: "too_large" } as Problem);
  const headers = { "Content-Type": "application/octet-stream" };
  return answer(api.POST("/api/page/record", { body: "", bodySerializer: () => bytes, headers }));
}
