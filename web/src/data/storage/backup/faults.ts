import { Refusal } from "../../api/client";
import type { Problem } from "../../api/types";

type Cause =
  "foreign" | "damaged" | "newer" | "huge" | "players" | "missing" | "unpacked" | "wrong" | "storage" | "unloaded";

/** A refusal of the file, worded by `problem.saved_CAUSE`. The place comes from the file, and may be of any length. */
export const fault = (cause: Cause, place = "", within?: Problem) =>
  new Refusal(
    { code: `saved_${cause}`, facts: { place: place.slice(-120) } } as unknown as Problem,
    within && new Refusal(within),
  );
