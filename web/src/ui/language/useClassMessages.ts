import { useAnswer } from "../../data/api/useAnswer";
import { addMessages, hasMessage, spokenLanguage } from ".";

/** Fetches the words of the projector and the printed lesson, which few visitors need, and says when they are there. */
export function useClassMessages(): boolean {
  const there = hasMessage("class.title");
  useAnswer(there ? undefined : spokenLanguage.value, (language) => addMessages(language, "class"));
  return there;
}
