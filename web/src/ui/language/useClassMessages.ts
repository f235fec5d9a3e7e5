import { useAnswer } from "../../data/api/useAnswer";
import { knows, learn, spokenLanguage } from ".";

/** Fetches the words of the projector and the printed lesson, which few visitors need, and says when they are there. */
export function useClassMessages(): boolean {
  const there = knows("class.title");
  useAnswer(there ? undefined : spokenLanguage.value, (language) => learn(language, "class"));
  return there;
}
