import { Refusal } from "../../../data/api/client";
import { nearest } from "../../../data/api/host";
import type { Problem } from "../../../data/api/types";
import { personal } from "../../../data/storage/values/players";

const MOST_BYTES = 1_000_000;

/** The last record that was opened, with which a new visit to its review begins. */
export const opened = personal("record", "");

export async function openRecord(bytes: Blob) {
  if (bytes.size > MOST_BYTES) throw new Refusal({ code: "too_large" } as Problem);
  return (await nearest()).openRecord(bytes);
}
