/** When a practised mistake comes back. */

import { permanent } from "../../../data/api/failures";
import { ask } from "../../../data/api/host";
import { useAnswer } from "../../../data/api/useAnswer";
import { cards, type Memory, tries } from "../../../data/storage/values/cards";
import { player } from "../../../data/storage/values/players";
import { today } from "../../../shared/coach/days";

/** A memory from a later day was made while the clock was wrong, so its schedule says nothing. */
const validOn = (day: string, memory?: Memory) => (memory && memory.last <= day ? memory : undefined);

/** The day on which a mistake comes back, if that is still ahead. */
export function dueDay(key: string, day = today()): string | undefined {
  const due = validOn(day, cards.value[key])?.due;
  return due && due > day ? due : undefined;
}

export const isReady = (key: string, day = today()) => !dueDay(key, day) && !tries.value[key];

/** Stores a first try at once, so that a dropped connection can't lose it. `useScheduling` does the rest. */
export function keepTry(key: string, solved: boolean): void {
  if (!isReady(key)) return;
  tries.update((all) => ({ ...all, [key]: { after: cards.value[key]?.tries ?? 0, solved, day: today() } }));
}

/** Has Python add each stored try to its memory. A try stays stored for as long as asking again may succeed. */
async function scheduleTries(): Promise<void> {
  const [memories, waiting] = [cards.of(player.value.id), tries.of(player.value.id)];
  for (const [key, { after, solved, day }] of Object.entries(waiting.value)) {
    const memory = await ask("schedule", { memory: validOn(day, memories.value[key]), solved, today: day }).catch(
      (error) => (permanent(error) ? undefined : Promise.reject(error)),
    );
    // Another tab may have added this try, or a restored file may have brought back one that was added long ago.
    memories.update((all) =>
      memory && (all[key]?.tries ?? 0) === after ? { ...all, [key]: { ...memory, tries: after + 1 } } : all,
    );
    waiting.update(({ [key]: _, ...rest }) => rest);
  }
}

/** Schedules the stored tries, and asks again after a failure, for as long as the screen is open. */
export function useScheduling(): void {
  const waiting = Object.keys(tries.value);
  useAnswer(waiting.length ? `${player.value.id} ${waiting}` : undefined, scheduleTries);
}
