import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { changeSettings, settings } from "../../data/storage/values/settings";
import { spokenLanguage } from "../../ui/language";

const voices = signal<SpeechSynthesisVoice[]>([]);
const wanted = signal(false);

/** Any other voice would send the words to another host. */
const voice = computed(() => {
  const fitting = voices.value.filter((it) => it.localService && it.lang.split(/[-_]/)[0] === spokenLanguage.value);
  return fitting.find((it) => it.default) ?? fitting[0];
});
const reading = computed(() => wanted.value && settings.value.sound);

function toggle() {
  wanted.value = !reading.value;
  // Asking to hear Pip lifts the mute.
  if (wanted.value) changeSettings({ sound: true });
}

/** The switch for reading aloud, if the device has an offline voice for the page's language. */
export function useVoice() {
  useEffect(() => {
    const speech = window.speechSynthesis as SpeechSynthesis | undefined;
    const list = () => (voices.value = speech?.getVoices() ?? []);
    list();
    speech?.addEventListener("voiceschanged", list);
    return () => speech?.removeEventListener("voiceschanged", list);
  }, []);
  return voice.value && { reading: reading.value, toggle };
}

/** Reads a text aloud while that is switched on, and stops when the text goes. */
export function useReadAloud(text: string): void {
  const reader = reading.value ? voice.value : undefined;
  useEffect(() => {
    if (!reader) return;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: reader, lang: reader.lang }));
    return () => speechSynthesis.cancel();
  }, [text, reader?.voiceURI]);
}
