/** Games as Omba 0.1 kept them, in a browser and in a saved file, and the matches that they make. */

import type { Assessment, Row, Seat } from "../api/types";
import { EMPTY } from "../position";
import {
  BROWSER,
  type Copy,
  dayOf,
  type Game,
  type Result,
  type SeatedPlayer,
  SOME_SERVER,
  unknownGame,
} from "./match";

interface Marked {
  id: string;
  aided?: number[];
  firstChoices?: Record<string, string>;
}

export interface FinishedGame extends Marked {
  date: number;
  record: string;
  seat?: Seat | null;
  players: SeatedPlayer[];
  winner?: Seat | null;
  result: Result["outcome"];
  version?: number;
  assessment?: Assessment;
}

export interface ListedGame extends Marked {
  token: string;
  seen: number;
  finished?: boolean;
  gone?: "left" | "lost";
  /** The earlier games of its match. */
  earlier?: Marked[];
  stars?: "owed" | "given";
}

const marked = ({ id, aided = [], firstChoices = {} }: Marked): Game => ({
  ...unknownGame(id),
  helped: aided.toSorted((a, b) => a - b),
  firstChoices,
});

export function fromFinished(player: string, old: FinishedGame): Copy {
  const { date, record, players, assessment } = old;
  const turns = record
    .replace(/^\[.*$/gm, "")
    .trim()
    .split(/\s+/)
    .join(" ");
  const goesOn = record.includes('[Result "*"]') && old.result === "lost";
  const game: Game = {
    ...marked(old),
    version: old.version ?? 1,
    date,
    turns,
    summary: {
      start: /^\[Start "(.*)"\]$/m.exec(record)?.[1] ?? EMPTY,
      seats: old.seat ? [old.seat] : players.flatMap(({ seat, kind }) => (kind === "here" ? [seat] : [])),
      players,
      status: goesOn ? "playing" : "finished",
      winner: old.winner ?? undefined,
    },
    result: { outcome: old.result, record, day: dayOf(date), assessment },
  };
  return { player, games: [game], setAside: [] };
}

/** A "lost" mark is dropped, since any host could set it. The match's own home will say. */
export function fromListed(player: string, old: ListedGame, rows: Row[], deleted: string[] = []): Copy {
  const last = { ...marked(old), seen: old.seen, resultSeen: Boolean(old.finished) };
  const games = [...(old.earlier ?? []).map(marked), last].map((it) => ({
    ...it,
    deleted: deleted.includes(it.id) || undefined,
  }));
  const tables = rows.filter((row) => games.some(({ id }) => id === row.id));
  return {
    player,
    home: tables.some(({ id }) => id === old.id) ? BROWSER : SOME_SERVER,
    token: old.token,
    unseated: old.gone === "left" ? "gone" : undefined,
    games,
    setAside: [],
    goodPlay: old.stars === "given" ? [false, false] : undefined,
    tables,
  };
}
