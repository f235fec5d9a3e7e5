import { navigate } from "wouter-preact/use-hash-location";
import { createTable } from "../../data/api/host";
import type { Level, NewTable, Seat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { RIVAL_MATCH } from "../../data/storage/match";
import { keepToken } from "../../data/storage/matches";
import { personal, player } from "../../data/storage/values/players";

export const MOST_CUBES = 12;

export interface Player {
  kind: "here" | "bot" | "open";
  name: string;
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

const standard = { first: 0, cubes: 3, reroll: false, anyEntrance: false, realDie: false, hints: false, match: 0 };

export const FIRST_GAME: Plan = { ...standard, match: RIVAL_MATCH, players: [person, { ...bot, level: "beginner" }] };

/** The last set-up for each way to play. */
export const plans = {
  computer: personal<Plan>("plan.computer", FIRST_GAME),
  device: personal<Plan>("plan.device", { ...standard, players: [person, person] }),
  friends: personal<Plan>("plan.friends", { ...standard, players: [person, friend] }),
};

export const seatsFor = (players: number): Seat[] => (players === 2 ? ["S", "N"] : SEATS.slice(0, players));

/** A real die can be trusted only where everyone sees it. */
export const allHere = (players: Player[]) => players.every(({ kind }) => kind !== "open");

export const newSeat = ({ kind, name, level }: Player) =>
  kind === "bot" ? { kind, level } : kind === "open" ? { kind } : { kind, name };

/** The player's name goes to the first seat here, unless that has a name or they sit elsewhere. */
function withOwnName(seats: NewTable["seats"]): NewTable["seats"] {
  const { name } = player.value;
  const own = seats.find(({ kind }) => kind === "here");
  if (!name || own?.name?.trim() || seats.some((it) => it.name === name)) return seats;
  return seats.map((it) => (it === own ? { ...it, name } : it));
}

export async function openTable(wanted: NewTable): Promise<void> {
  const { table, token, home } = await createTable({ ...wanted, seats: withOwnName(wanted.seats) });
  await keepToken(table.id, token, { home });
  navigate(`/table/${table.id}`);
}

export const startGame = ({ players, first, cubes, reroll, anyEntrance, realDie, hints, match, patience }: Plan) =>
  openTable({
    seats: players.map(newSeat),
    first: seatsFor(players.length)[first === "random" ? Math.floor(Math.random() * players.length) : first],
    cubes,
    reroll,
    any_entrance: anyEntrance,
    dice: realDie && allHere(players) ? "entered" : "drawn",
    hints,
    match: match || null,
    patience: allHere(players) ? undefined : patience,
  });

/** The standard duel against a rival: a match, or a single game. */
export const playRival = (rival: Level, { single = false } = {}) =>
  startGame({ ...standard, match: single ? 0 : RIVAL_MATCH, players: [person, { ...bot, level: rival }] });
