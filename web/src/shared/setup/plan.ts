import { navigate } from "wouter-preact/use-hash-location";
import { createTable, readyForGame } from "../../data/api/host";
import type { Level, NewTable, Seat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { RIVAL_MATCH } from "../../data/storage/match";
import { keepToken } from "../../data/storage/matches";
import { bot, type Plan, type Player, person, standard } from "../../data/storage/values/plans";
import { player } from "../../data/storage/values/players";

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
  if (!(await readyForGame())) return;
  const { table, token, ...place } = await createTable({ ...wanted, seats: withOwnName(wanted.seats) });
  await keepToken(table.id, token, place);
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
