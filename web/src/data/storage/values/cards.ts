import { personal } from "./players";

/** How well a mistake is remembered. Python works it out, and the dates are days of this device's calendar. */
export interface Memory {
  stability: number;
  difficulty: number;
  tries: number;
  last: string;
  due: string;
}

/** By position and roll, for the mistakes that have been practised. The mistakes themselves are kept with their games. */
export type Cards = Record<string, Memory>;

export const cards = personal<Cards>("cards", {});

/** By the same keys, the tries that Python has yet to add to a memory. Each came `after` so many earlier tries. */
export type Tries = Record<string, { after: number; solved: boolean; day: string }>;

export const tries = personal<Tries>("tries", {});
