import { useAnswer } from "../../data/api/useAnswer";
import { knows, learn, spokenLanguage } from ".";
import { fetchMessages, NO_LANGUAGE } from "./loading";

/** Fetches the words of the projector and the printed lesson, which few visitors need, and says when they are there. */
export function useClassMessages(): boolean {
  const there = knows("class.title");
  useAnswer(there ? undefined : spokenLanguage.value, async (language) => {
    const messages = await fetchMessages(language, "./class");
    if (!messages) throw NO_LANGUAGE;
    learn(language, messages);
  });
  return there;
}
