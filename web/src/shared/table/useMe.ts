import { useRef } from "preact/hooks";
import { type Refusal, root } from "../../data/api/client";
import { host, hostOf } from "../../data/api/host";
import type { Me, Table } from "../../data/api/types";
import { useAnswer } from "../../data/api/useAnswer";
import { matchesOf } from "../../data/storage/matches";

const WATCHER: Me = { host: false, seats: [] };

export interface Identity {
  me: Me;
  /** The player had a seat in this series. If they `left` it themselves, that token brings them back. */
  unseated?: { token: string; left: boolean };
}

/** A token from any earlier game counts, since the player may come by a later game's invitation. */
async function whoAt({ id, event }: Table, token: string | undefined): Promise<Identity> {
  try {
    if (token) return { me: await host.me(id, token) };
  } catch (refusal) {
    if ((refusal as Refusal).code !== "bad_token") throw refusal;
  }
  const held = matchesOf().flatMap((match) => (!event && match.home === root && match.token) || []);
  const games = [...new Set(token ? [token] : held)].map((token) => ({ id, token }));
  const places = games.length ? await (await hostOf(id)).places(games) : [];
  const lost = games
    .filter((_, index) => token || places[index]?.left !== undefined)
    .map((game) => ({ token: game.token, left: Boolean(places[games.indexOf(game)]?.left) }));
  return { me: WATCHER, unseated: lost.find(({ left }) => !left) ?? lost[0] };
}

/** Asks again whenever a seat has changed hands, and holds on to the last answer meanwhile. */
export function useMe(table: Table | undefined, token: string | undefined): Partial<Identity> & { isCurrent: boolean } {
  const { value } = useAnswer(table && `${token} ${table.seating}`, () => whoAt(table as Table, token));
  const last = useRef<{ token?: string; identity?: Identity }>({});
  if (value || last.current.token !== token) last.current = { token, identity: value };
  return { ...last.current.identity, isCurrent: Boolean(value) && !value?.unseated };
}
