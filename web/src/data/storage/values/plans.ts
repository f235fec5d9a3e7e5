import type { Level } from "../../api/types";
import { RIVAL_MATCH } from "../match";
import { personal } from "./players";

export const MOST_CUBES = 12;

export interface Player {
  kind: "here" | "bot" | "open";
  name: string;
  /** Of the device's player who has the seat. A guest has only a name. */
  id?: string;
  level: Level;
}

/** What the set-up screen decides. */
export interface Plan {
  players: Player[];
  /** An index into `players`. */
  first: number | "random";
  cubes: number;
  reroll: boolean;
  anyEntrance: boolean;
  realDie: boolean;
  hints: boolean;
  /** The wins that take the match. 0 is a single game, which rematches may follow without end. */
  match: number;
  /** Seconds before a bot may stand in, or null for never. Without it, the server's setting. */
  patience?: number | null;
}

export const person: Player = { kind: "here", name: "", level: "casual" };
export const bot: Player = { ...person, kind: "bot" };
export const friend: Player = { ...person, kind: "open" };

export const standard = {
  first: 0,
  cubes: 3,
  reroll: false,
  anyEntrance: false,
  realDie: false,
  hints: false,
  match: 0,
};

export const FIRST_GAME: Plan = { ...standard, match: RIVAL_MATCH, players: [person, { ...bot, level: "beginner" }] };

/** The last set-up for each way to play. */
export const plans = {
  computer: personal<Plan>("plan.computer", FIRST_GAME),
  device: personal<Plan>("plan.device", { ...standard, players: [person, person] }),
  friends: personal<Plan>("plan.friends", { ...standard, players: [person, friend] }),
};
