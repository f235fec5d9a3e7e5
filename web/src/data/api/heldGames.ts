import { subscribe } from "./socket";
import type { HeldGame, Place } from "./types";

/** The most games in one request or message. */
const AT_ONCE = 50;

const parts = (games: HeldGame[]) =>
  Array.from({ length: Math.ceil(games.length / AT_ONCE) }, (_, at) => games.slice(at * AT_ONCE, (at + 1) * AT_ONCE));

export const inBatches = (ask: (games: HeldGame[]) => Promise<Place[]>) => async (games: HeldGame[]) => {
  const places: Place[] = [];
  for (const part of parts(games)) places.push(...(await ask(part)));
  return places;
};

/** Says which games may have changed, until the returned function is called. */
export function watchGames(games: HeldGame[], onChange: (ids: string[]) => void): () => void {
  const subscriptions = parts(games).map((part) => {
    const ids = part.map(({ id }) => id);
    return subscribe<string[], string[]>({
      request: () => ({ topic: "games", games: Object.fromEntries(part.map(({ id, token }) => [id, token])) }),
      // Anything may have happened before the first message.
      apply: (earlier, changed) => (earlier ? changed : ids),
      onValue: (changed) => changed.length && onChange(changed),
      poll: async () => (document.hidden ? [] : ids),
    });
  });
  return () => {
    for (const { stop } of subscriptions) stop();
  };
}
