import { useEffect, useState } from "preact/hooks";

const NOTE_MS = 5000;

/** A short-lived message about something that the board doesn't show, such as an undo or a resignation. */
export function useNote() {
  const [note, setNote] = useState<{ text: string }>();
  useEffect(() => {
    const timer = note && setTimeout(() => setNote(undefined), NOTE_MS);
    return () => clearTimeout(timer);
  }, [note]);
  return { note: note?.text, tell: (text: string) => setNote({ text }) };
}
