import { navigate } from "wouter-preact/use-hash-location";
import { hasServer } from "../../data/api/client";
import { createTable, hostAt, readyForGame } from "../../data/api/host";
import type { Level, NewTable, Seat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { navigateLater } from "../../data/storage/historyState";
import { isOver, lastGame, RIVAL_MATCH, starRival } from "../../data/storage/match";
import { keepToken, matchesOf } from "../../data/storage/matches";
import { keepForPlayers } from "../../data/storage/seated";
import { bot, type Plan, type Player, person, standard } from "../../data/storage/values/plans";
import { type Profile, player, players } from "../../data/storage/values/players";
import { t } from "../../ui/language";
import { type Rival, rivalName } from "../../ui/rivals/rivals";
import { playerName } from "../../ui/shell/PlayerForm";

export const seatsFor = (players: number): Seat[] => (players === 2 ? ["S", "N"] : SEATS.slice(0, players));

/** A real die can be trusted only where everyone sees it. */
export const allHere = (players: Player[]) => players.every(({ kind }) => kind !== "open");

export const newSeat = ({ kind, name, level }: Player) =>
  kind === "bot" ? { kind, level } : kind === "open" ? { kind } : { kind, name };

export const seatName = (profile: Profile) => profile.name || playerName(profile);

/** A device's player has the name that they have now. One who has been removed is a guest, as is a friend with no server. */
export function withProfile(seated: Player, among = players.value): Player {
  if (seated.kind === "open" && !hasServer) return person;
  const profile = seated.kind === "here" ? among.find(({ id }) => id === seated.id) : undefined;
  return { ...seated, id: profile?.id, name: profile ? seatName(profile) : seated.name };
}

/** A player who takes a seat leaves the one that they had. */
export const withChange = (seated: Player[], index: number, changes: Partial<Player>) =>
  seated.map((old, at) => (at === index ? { ...old, ...changes } : changes.id && old.id === changes.id ? person : old));

/** The player takes the first seat here, unless that has a name or they sit elsewhere. */
function withOwnSeat<T extends { kind: string; name?: string | null; id?: string }>(seats: T[]): T[] {
  const { id, name } = player.value;
  const own = seats.find(({ kind }) => kind === "here");
  if (own?.name?.trim() || seats.some((it) => it.id === id || (name && it.name === name))) return seats;
  // Among guests only, the game is nobody's own.
  return seats.map((it) => (it === own ? { ...it, name, ...(seats.some((it) => it.id) && { id }) } : it));
}

/** `seated` has the device's player of each seat. */
export async function openTable(wanted: NewTable, seated: (string | undefined)[] = []): Promise<void> {
  if (!(await readyForGame())) return;
  const go = navigateLater();
  const seats = seated.length ? wanted.seats : withOwnSeat(wanted.seats);
  const { table, token, ...place } = await createTable({ ...wanted, seats });
  await (seated.some(Boolean) ? keepForPlayers(table, token, place, seated) : keepToken(table.id, token, place));
  go(`/table/${table.id}`);
}

/** Who a plan seats today. */
export const lineupOf = (plan: Plan) => withOwnSeat(plan.players.map((it) => withProfile(it)));

export function startGame(plan: Plan): Promise<void> {
  const { first, cubes, reroll, anyEntrance, realDie, hints, match, patience } = plan;
  const players = lineupOf(plan);
  const wanted: NewTable = {
    seats: players.map(newSeat),
    first: seatsFor(players.length)[first === "random" ? Math.floor(Math.random() * players.length) : first],
    cubes,
    reroll,
    any_entrance: anyEntrance,
    dice: realDie && allHere(players) ? "entered" : "drawn",
    hints,
    match: match || null,
    patience: allHere(players) ? undefined : patience,
  };
  return openTable(
    wanted,
    players.map(({ id }) => id),
  );
}

/** The standard duel against a rival: a match to that many wins, or with 0 a single game. */
export const startDuel = (rival: Level, match: number) =>
  startGame({ ...standard, match, players: [person, { ...bot, level: rival }] });

const matchUnderWay = (rival: Rival) =>
  matchesOf().find((it) => !isOver(it) && !it.unseated && hostAt(it.home) && starRival(it) === rival);

/** Goes on with the match for that rival's stars, or else begins one. */
export async function playRival(rival: Rival): Promise<void> {
  const match = matchUnderWay(rival);
  if (match) navigate(`/table/${lastGame(match).id}`);
  else await startDuel(rival, RIVAL_MATCH);
}

export function playRivalLabel(rival: Rival): string {
  const name = rivalName(rival);
  return matchUnderWay(rival) ? t("home.resume", { names: name }) : t("home.playRival", { name });
}
