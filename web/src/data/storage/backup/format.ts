/** What omba.json holds. docs/reference/saved-file.md describes it. */

import * as v from "valibot";
import { LONGEST_NAME, PICTURES } from "../values/players";
import { gameFields } from "./gameSchemas";
import { flag, id, list, text } from "./schemas";
import { valueFields } from "./values";

export const INDEX = "omba.json";
export const FORMAT = "omba-saved";
export const VERSION = 2;
export const MOST_PLAYERS = 200;

const player = v.object({
  id,
  name: text(LONGEST_NAME),
  picture: v.picklist(PICTURES),
  simple: flag,
  ...valueFields,
  ...gameFields,
});

export const savedIndex = v.object({ players: list(player, MOST_PLAYERS, 1) });
export type SavedPlayer = v.InferOutput<typeof player>;
