import type { Assessment, Idea } from "../../../data/api/types";
import { awaitsAssessment, matchChanges } from "../../../data/storage/matchStore";
import { allGames } from "../../../data/storage/results";
import { cards } from "../../../data/storage/values/cards";
import { player } from "../../../data/storage/values/players";
import { today } from "../../../shared/coach/days";
import { isReady } from "./schedule";

export const IDEAS: Idea[] = ["own_cube", "hold", "cover", "trap", "safety", "look_ahead"];
/** The most mistakes in one round, so that a long break doesn't lead to a long round. */
export const ROUND = 10;

export type Mistake = Assessment["mistakes"][number] & { key: string };

export const drillPath = (kind: string, idea = "all", step = 1) => `/practice/${kind}/${idea}/${step}`;

/** Changes whenever `mistakes` may give another answer. */
export const mistakesVersion = () => `${player.value.id} ${matchChanges.value}`;

let latest: { edition: string; found: Mistake[] } | undefined;

/** They are read from the kept games, so a deleted game's go with it. One that was made twice is there once. */
export async function mistakes(): Promise<Mistake[]> {
  const [wanted, { id }] = [mistakesVersion(), player.value];
  if (latest?.edition === wanted) return latest.found;
  const games = await allGames(id).catch(() => undefined);
  if (!games) return [];
  const made = games.flatMap((game) => game.result?.assessment?.mistakes ?? []);
  const byKey = new Map(made.map((it) => [`${it.position} ${it.roll}`, it]));
  // A game that awaits its review, as after restoring, may still have a mistake that a card belongs to.
  if (!games.some(awaitsAssessment))
    cards.of(id).update((all) => Object.fromEntries(Object.entries(all).filter(([key]) => byKey.has(key))));
  latest = { edition: wanted, found: [...byKey].map(([key, it]) => ({ ...it, key })) };
  return latest.found;
}

/** Those that this round has already posed. */
export const passed = new Set<string>();

/** What is ready today: those that come back first, and then the new ones, the costliest first. */
export function ready(all: Mistake[], idea = "all"): Mistake[] {
  const [day, memories] = [today(), cards.value];
  return all
    .filter((it) => (idea === "all" || it.idea === idea) && isReady(it.key, day))
    .sort((a, b) => Number(b.key in memories) - Number(a.key in memories) || b.loss - a.loss);
}
