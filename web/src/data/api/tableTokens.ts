import { events } from "../storage/values/events";
import type { Refusal } from "./client";

/** By table, the event's token that has opened it, for its socket. */
export const openedBy = new Map<string, string>();

/** A locked table doesn't say which event it belongs to, so the player's events are tried in turn. */
export async function withAnyToken<T>(
  id: string,
  own: string | undefined,
  ask: (token?: string) => Promise<T>,
): Promise<T> {
  let refusal: unknown;
  for (const token of new Set([openedBy.get(id) ?? own, own, ...events.value.map((it) => it.token)])) {
    try {
      const answer = await ask(token);
      if (token && token !== own) openedBy.set(id, token);
      else openedBy.delete(id);
      return answer;
    } catch (error) {
      if ((error as Refusal).code !== "bad_token") throw error;
      refusal = error;
    }
  }
  throw refusal;
}
