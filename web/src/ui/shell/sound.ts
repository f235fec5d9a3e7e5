import { settings } from "../../data/storage/values/settings";
import { type Note, TUNES } from "./tunes";

/** Longer than any tune. A context that runs on in silence drains the battery. */
const REST_MS = 2000;

let context: AudioContext | undefined;
let resting: ReturnType<typeof setTimeout> | undefined;

/** Runs the context for a little while. */
function wake(): void {
  if (!settings.value.sound) return;
  try {
    context ??= new AudioContext();
  } catch {
    // The browser blocks sound, and the game doesn't need it.
    return;
  }
  context.resume().catch(() => {});
  clearTimeout(resting);
  resting = setTimeout(() => context?.suspend().catch(() => {}), REST_MS);
}

// Safari lets sound begin only within a tap or a key press, and the first tune comes later, with an answer.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => navigator.userActivation?.isActive !== false && wake(), true);
}

let noise: AudioBuffer | undefined;

/** Starts a note's source, and gives the node that it sounds from. */
function voiceOf(audio: AudioContext, { voice, hertz, to, seconds }: Note, start: number): AudioNode {
  if (voice === "knock") {
    if (!noise) {
      noise = new AudioBuffer({ length: 8192, sampleRate: audio.sampleRate });
      noise.copyToChannel(
        Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
        0,
      );
    }
    const source = new AudioBufferSourceNode(audio, { buffer: noise });
    source.start(start, 0, seconds);
    return source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: 3 }));
  }
  const tone = new OscillatorNode(audio, { type: voice, frequency: hertz });
  if (to) tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(to, start + seconds);
  tone.start(start);
  tone.stop(start + seconds);
  return tone;
}

export type Cue = keyof typeof TUNES;

/** Plays a tune, at once or in `afterMs`, unless sound is turned off. A hidden tab only calls its player back. */
export function cue(tune: Cue, afterMs = 0): void {
  if (!context || !settings.value.sound || (document.hidden && tune !== "yours")) return;
  wake();
  for (const note of TUNES[tune]) {
    const start = context.currentTime + afterMs / 1000 + note.at;
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(note.volume, start + 0.003)
      .exponentialRampToValueAtTime(0.001, start + note.seconds);
    voiceOf(context, note, start).connect(volume).connect(context.destination);
  }
}
