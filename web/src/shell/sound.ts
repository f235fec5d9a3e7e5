import { settings } from "../stored/settings";

const NOTE_SECONDS = 0.09;
const TUNES = {
  roll: [220, 277, 247],
  step: [330],
  yours: [523, 659],
  out: [311, 262, 196],
  win: [392, 523, 659, 784],
};

let context: AudioContext | undefined;

export function playSound(tune: keyof typeof TUNES): void {
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  if (document.hidden && tune !== "yours") return;
  try {
    context ??= new AudioContext();
    context.resume().catch(() => {});
    for (const [index, frequency] of TUNES[tune].entries()) {
      const at = context.currentTime + index * NOTE_SECONDS;
      const note = new OscillatorNode(context, { type: "triangle", frequency });
      const volume = new GainNode(context);
      volume.gain.setValueAtTime(0.07, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
      note.connect(volume).connect(context.destination);
      note.start(at);
      note.stop(at + 2 * NOTE_SECONDS);
    }
  } catch {
    // The browser blocks sound, and the game doesn't need it.
  }
}
