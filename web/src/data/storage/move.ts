/** Moves a match from this browser to the server, where other devices can reach it. */

import { root } from "../api/client";
import { adoptTable, server } from "../api/server";
import { copyOf, importCopy } from "./copies";
import { transact } from "./database";
import { BROWSER, type Copy, lastGame, type Match, unknownGame } from "./match";
import { amendMatch, heldMatch } from "./matches";
import { Batch, write } from "./matchStore";
import { isAhead, outcomeOf, withNews } from "./merge";

/** A first upload may find that an earlier one had stopped half way. */
const UPLOADS = 2;

/** The match as the server has it, if it does. */
async function serverCopy({ player, token = "", tables = [] }: Copy): Promise<Match | undefined> {
  let match: Match = { player, token, home: root, games: [unknownGame(tables[0]?.id ?? "")], setAside: [] };
  while (!lastGame(match).version) {
    const [{ table, seats } = { seats: [] }] = await server.places([{ id: lastGame(match).id, token }]);
    if (!table) break;
    const record = outcomeOf({ table, seats }) && (await server.record(table.id, token));
    match = withNews(match, { table, seats, record }, Date.now());
  }
  return match.games[0]?.version ? match : undefined;
}

/** The server takes a table that it has already only in place of the version that was compared. */
async function upload(copy: Copy, theirs: Match | undefined): Promise<void> {
  const last = theirs && lastGame(theirs);
  for (const row of copy.tables?.toReversed() ?? [])
    await adoptTable(row, copy.token, last?.id === row.id ? last.version : undefined);
}

const versions = ({ tables = [] }: Copy) => String(tables.map(({ version }) => version));

async function readCopy(batch: Batch, owner: string, id: string) {
  const match = (await batch.matchesWith([id])).find(({ player }) => player === owner);
  return match?.home === BROWSER && match.token ? copyOf(batch, match) : undefined;
}

/** The match stays here until the server has its latest turn, or a copy of its own that goes on instead. */
export async function moveToServer(owner: string, id: string): Promise<void> {
  // If an answer is lost, the next sync finds the server's copy.
  await amendMatch(owner, id, (match) => (match?.home === BROWSER ? { ...match, copied: true } : match));
  while (true) {
    const copy = await transact("readonly", (stores) => readCopy(new Batch(stores), owner, id));
    if (!copy?.tables.length) return;
    const next = copy.tables.at(-1)?.rematch;
    if (next && heldMatch(next, owner) && !copy.games.some((game) => game.id === next)) await moveToServer(owner, next);

    let theirs = await serverCopy(copy);
    for (let count = 0; count < UPLOADS && (!theirs || isAhead(copy, theirs)); count++) {
      await upload(copy, theirs);
      theirs = await serverCopy(copy);
    }
    const moved = await write(async (batch) => {
      const now = await readCopy(batch, owner, id);
      if (now && versions(now) !== versions(copy)) return false;
      if (theirs) await importCopy(batch, theirs);
      return true;
    });
    if (moved) return;
  }
}
