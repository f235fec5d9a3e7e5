/** Keeps matches up to date with their homes. Only a match's own home can say that it is gone. */

import { root } from "../api/client";
import { hostAt } from "../api/host";
import type { Host } from "../api/interface";
import type { Place } from "../api/types";
import { pythonWanted } from "../python/status";
import { levelOf, rivalOf } from "../rivals";
import { importMatches } from "./copies";
import { BROWSER, endsMatch, type Game, gameIn, isLeaving, isOver, lastGame, type Match, unknownGame } from "./match";
import { amendMatch, heldMatch, heldMatches, holdersOf, keepToken, matchesOf } from "./matches";
import { outcomeOf, type TableUpdate, turnsOf, withUpdate } from "./merge";
import { moveToServer, readRowsIfDue, takeOver, withRows } from "./move";
import { findTable } from "./tableStore";
import { uncount } from "./values/progress";
import { RIVALS } from "./values/stars";

/**
 * Stores what a home has said of a game, and follows the series to its next.
 * @tested
 */
export async function noteTable(owner: string, token: string, home: string, update: TableUpdate): Promise<void> {
  const { table } = update;
  const held = heldMatch(table.id, owner);
  const known = gameIn(held, table.id);
  const isKnown = known?.turns === turnsOf(table) && known.summary?.status === table.status;
  const record =
    outcomeOf(update, known) && ((isKnown && known.result?.record) || (await hostAt(home)?.record(table.id, token)));
  const rows = held && (await readRowsIfDue(withUpdate(held, update, Date.now())));
  await amendMatch(owner, table.id, (match) => {
    // The match has moved or changed hands since the question was put.
    if (match?.token !== token || (match.home === BROWSER) !== (home === BROWSER)) return match;
    return withRows(withUpdate({ ...match, home, unseated: undefined }, { ...update, record }, Date.now()), rows);
  });

  const game = gameIn(heldMatch(table.id, owner), table.id);
  const next = game && endsMatch(game) && !isLeaving(game) && table.rematch;
  if (next && !heldMatch(next, owner)) {
    const games = [{ ...unknownGame(next), own: game.own, date: Date.now() }];
    const awaitsPython = heldMatch(table.id, owner)?.awaitsPython;
    await amendMatch(
      owner,
      next,
      (match) => match ?? { player: owner, home, token, awaitsPython, games, setAside: [] },
    );
  }
  if (game && table.status === "finished") uncountGame(owner, game);
}

/** The same, for every player who holds the token. */
export async function noteForHolders(token: string, home: string, update: TableUpdate): Promise<void> {
  for (const { id } of holdersOf(update.table.id, token)) await noteTable(id, token, home, update);
}

/** Takes a game out of the totals from before games were kept, since it now counts by itself. */
export function uncountGame(owner: string, { id, summary, result }: Game): void {
  const strongest = RIVALS.findLast((it) => summary?.players.some(({ level }) => rivalOf(level) === it));
  if (strongest) uncount(owner, id, levelOf(strongest), result?.outcome === "won");
}

/** By player, home, token and game, the version that this tab was last told. */
const told = new Map<string, number>();

async function hear(match: Match, home: string, { id, table, seats }: Place): Promise<void> {
  const { player, token = "" } = match;
  if (table && match.home === BROWSER && home !== BROWSER) return moveToServer(player, id);
  if (table) {
    await noteTable(player, token, home, { table, seats });
    told.set(`${player} ${home} ${token} ${id}`, table.version);
  } else if (match.home === home) {
    if (home !== BROWSER) await takeOver(player, id);
    await amendMatch(player, id, (now) =>
      now?.home === home && now.token === token && lastGame(now).id === id ? { ...now, unseated: "gone" } : now,
    );
  }
}

/** The games that may have changed. Any game of a copied match would show that the server has it. */
const openGames = (match: Match, home: string) =>
  match.games.filter((it) => it === lastGame(match) || it.summary?.status !== "finished" || match.home !== home);

async function ask(host: Host, home: string, matches: Match[]): Promise<void> {
  const games = matches.flatMap((match) =>
    openGames(match, home).map(({ id, version }) => {
      const token = match.token as string;
      return {
        id,
        token,
        version: told.get(`${match.player} ${home} ${token} ${id}`) === version ? version : undefined,
      };
    }),
  );
  const before = heldMatches.peek();
  for (const place of await host.places(games))
    await hear(matches.find((it) => gameIn(it, place.id)) as Match, home, place);

  const isNew = (match: Match) => !before.some((it) => it.player === match.player && gameIn(it, lastGame(match).id));
  const begun = heldMatches.peek().filter((it) => it.player === matches[0]?.player && it.home === home && isNew(it));
  if (begun.length) await ask(host, home, begun);
}

/** A server is asked about another's matches too, since it may be the same one under a new address. */
const concerns = (match: Match, home: string) =>
  home === BROWSER
    ? match.home === BROWSER && !(isOver(match) && lastGame(match).summary?.number)
    : match.home !== BROWSER || (match.copied && !isOver(match));

/** Asks each home about its matches, so that neither waits for the other. A failure is thrown, and changes nothing. */
export async function sync(matches = heldMatches.peek()): Promise<void> {
  const seated = matches.filter(({ unseated }) => !unseated);
  const asking = [BROWSER, root].map(async (home) => {
    if (SITE && home === BROWSER && !pythonWanted.peek()) return;
    const host = hostAt(home);
    for (const owner of new Set(seated.map(({ player }) => player))) {
      // What was heard for one player may have added a game to a match that this one shares.
      const current = seated.flatMap((it) => (it.player === owner ? (heldMatch(lastGame(it).id, owner) ?? []) : []));
      const theirs = current.filter((match) => concerns(match, home));
      if (host && theirs.length) await ask(host, home, theirs);
    }
  });
  for (const outcome of await Promise.allSettled(asking)) if (outcome.status === "rejected") throw outcome.reason;
}

/** Takes the seat in a private link, with the games that the link names. A copy in this browser is merged first. */
export async function takeLinkedSeat(
  owner: string,
  id: string,
  token: string,
  seen: number,
  games: Game[],
): Promise<void> {
  const withToken = () => matchesOf(owner).filter((it) => it.token === token);
  for (const { games } of withToken().filter(({ home }) => home === BROWSER))
    await amendMatch(owner, games[0]?.id as string, (match) => match && { ...match, copied: true });
  await sync(withToken());
  await keepToken(id, token, { seen, owner, home: (await findTable(id)) ? BROWSER : root });
  const match = heldMatch(id, owner);
  if (match?.home !== root || !games.length) return;
  await importMatches([{ player: owner, home: root, token, games, setAside: [] }]);
  await sync(withToken());
}
