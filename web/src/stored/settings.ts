import { stored } from "./stored";

export const THEMES = ["auto", "light", "dark"] as const;
export const SPEEDS = ["slow", "normal", "fast"] as const;
export const SWITCHES = ["sound", "autoRoll", "safeFaces", "confirmTaps"] as const;

export interface Settings extends Record<(typeof SWITCHES)[number], boolean> {
  theme: (typeof THEMES)[number];
  speed: (typeof SPEEDS)[number];
}

export const settings = stored<Settings>("settings", {
  theme: "auto",
  speed: "normal",
  sound: true,
  autoRoll: false,
  safeFaces: true,
  confirmTaps: true,
});

export const changeSettings = (changes: Partial<Settings>) => settings.update((old) => ({ ...old, ...changes }));
