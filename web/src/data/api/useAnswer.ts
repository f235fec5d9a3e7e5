import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "./client";
import { permanent, RETRY_MS, transient, useFailure } from "./failures";

interface Answer<T> {
  value?: T;
  /** One that trying again won't change. */
  refusal?: Refusal;
  /** One that may pass, and is being tried again. */
  failure?: Refusal;
}

/**
 * The answer to `ask(question)`, never that to an earlier question. A failure that may pass is tried again, and is
 * shown meanwhile, unless the question is a `quiet` one that the player isn't waiting for.
 */
export function useAnswer<T>(
  question: string | undefined,
  ask: (question: string) => Promise<T>,
  { quiet = false } = {},
): Answer<T> {
  const [latest, setLatest] = useState<Answer<T> & { question?: string }>({});
  const [retries, setRetries] = useState(0);
  useEffect(() => {
    if (question === undefined) return;
    let wanted = true;
    const attempt = async () => {
      try {
        const value = await ask(question);
        if (wanted) setLatest({ question, value });
      } catch (error) {
        const refusal = error as Refusal;
        if (wanted) setLatest(permanent(refusal) ? { question, refusal } : { question, failure: refusal });
        if (transient(refusal)) setTimeout(() => wanted && attempt(), RETRY_MS);
      }
    };
    attempt();
    return () => {
      wanted = false;
    };
  }, [question, retries]);

  const answer: Answer<T> = latest.question === question ? latest : {};
  useFailure(quiet ? undefined : answer.failure, () => setRetries(retries + 1));
  return answer;
}
