import { isolated } from "../../../ui/language";
import { Refusal } from "../../api/client";
import type { Problem } from "../../api/types";

type Cause =
  "foreign" | "damaged" | "newer" | "huge" | "players" | "missing" | "unpacked" | "wrong" | "storage" | "unloaded";

/** A refusal of the file, worded by `problem.saved_CAUSE`. The place comes from the file, and may be of any length. */
export const fault = (cause: Cause, place = "", why = "") =>
  new Refusal({ code: `saved_${cause}`, facts: { place: isolated(place.slice(-120)), why } } as unknown as Problem);
