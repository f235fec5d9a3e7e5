import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { changePlayer, personal, player } from "./players";

export const THEMES = ["auto", "light", "dark"] as const;
export const SPEEDS = ["slow", "normal", "fast"] as const;
export const AIDS = ["autoRoll", "safeFaces", "confirmTaps", "coach"] as const;
export const SWITCHES = ["sound", ...AIDS] as const;

interface Settings extends Record<(typeof SWITCHES)[number], boolean> {
  /** Empty for the browser's own. */
  language: string;
  theme: (typeof THEMES)[number];
  speed: (typeof SPEEDS)[number];
}

export const settings = personal<Settings>("settings", {
  language: "",
  theme: "auto",
  speed: "normal",
  sound: true,
  autoRoll: false,
  safeFaces: true,
  confirmTaps: true,
  coach: false,
});

export const changeSettings = (changes: Partial<Settings>, id = player.peek().id) =>
  settings.of(id).update((old) => ({ ...old, ...changes }));

/** The player whose turn it is at the open table, if their seat is known. */
export const mover = signal<string | undefined>(undefined);

/** The settings that help with a move are its player's. */
export const aids = () => settings.of(mover.value ?? player.value.id).value;

const studying = signal(0);
const simple = computed(() => player.value.simple && !studying.value);

/** Whether to leave out notation, percentages and typed moves. */
export const isSimple = () => simple.value;

/** For a screen that is about notation and chances: opening it is asking for them. */
export function useFullView(): void {
  useLayoutEffect(() => {
    studying.value++;
    return () => {
      studying.value--;
    };
  }, []);
}

export const setSimple = (simple: boolean) => changePlayer(player.value.id, { simple });

const PACE = { slow: 1.7, normal: 1, fast: 0.3 };
const MS = { rolling: 550, rolled: 850, lifted: 60, step: 280, landed: 250, out: 5000 };

/** How long a part of a turn is shown, in milliseconds. */
export const durationOf = (part: keyof typeof MS) => MS[part] * PACE[settings.value.speed];
