/** One sound, which begins `at` seconds into its tune and dies away. A `knock` is noise around its pitch. */
export interface Note {
  voice: OscillatorType | "knock";
  hertz: number;
  at: number;
  seconds: number;
  volume: number;
  /** The pitch that it slides to. */
  to?: number;
}

const knock = (hertz: number, at = 0, volume = 0.5): Note => ({ voice: "knock", hertz, at, seconds: 0.05, volume });

const slide = (hertz: number, to: number, seconds: number, volume: number, at = 0): Note => ({
  voice: "triangle",
  hertz,
  to,
  at,
  seconds,
  volume,
});

/** Struck like a marimba, one after another. The last note rings on. */
const chimes = (pitches: number[], gap: number, ring: number, start = 0, volume = 0.12) =>
  pitches.flatMap((hertz, index): Note[] => {
    const at = start + index * gap;
    return [
      { voice: "sine", hertz, at, seconds: index === pitches.length - 1 || !gap ? ring : 2.5 * gap, volume },
      { voice: "sine", hertz: 4 * hertz, at, seconds: 0.08, volume: volume / 5 },
    ];
  });

export const TUNES = {
  roll: [0, 0.06, 0.13, 0.22, 0.33, 0.39].map((at, index) => knock(index % 2 ? 1700 : 2400, at, 0.7 - at)),
  step: [knock(900), slide(330, 290, 0.07, 0.08)],
  climb: [knock(1200), slide(330, 620, 0.16, 0.1)],
  // A phone's speaker has no bass, so the knock carries the weight there.
  land: [knock(420, 0, 1), slide(190, 70, 0.2, 0.3)],
  trap: [knock(3000, 0.08), knock(2000, 0.14, 0.7), ...chimes([466, 330], 0.12, 0.5, 0.14)],
  yours: chimes([523, 659], 0.09, 0.3),
  out: [slide(392, 370, 0.2, 0.1), slide(330, 311, 0.2, 0.1, 0.18), slide(262, 196, 0.5, 0.1, 0.36)],
  win: chimes([392, 523, 659, 784], 0.09, 0.5),
  victory: [...chimes([392, 523, 659, 784, 659, 784], 0.11, 0.3), ...chimes([523, 659, 784, 1047], 0, 1.1, 0.72, 0.07)],
  // It ends on the way up.
  defeat: chimes([440, 392, 330, 392, 523], 0.19, 0.8, 0, 0.08),
  star: chimes([1047, 1319, 1568, 2093], 0.05, 0.6, 0, 0.06),
} satisfies Record<string, Note[]>;
