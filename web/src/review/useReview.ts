import { useEffect, useState } from "preact/hooks";
import { Refusal, root } from "../api/client";
import type { ReviewedTurn, ReviewPart, ReviewSummary } from "../api/types";

interface Review {
  turns: ReviewedTurn[];
  summary?: ReviewSummary;
  refusal?: Refusal;
}

/** The review's parts, one a line, as the server finishes them. */
async function* parts(record: string, signal: AbortSignal): AsyncGenerator<ReviewPart> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ record });
  const response = await fetch(`${root}/api/page/review`, { method: "POST", headers, body, signal });
  if (!response.ok || !response.body) throw new Refusal(await response.json());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** A record's review, filling in as it comes. */
export function useReview(record: string): Review & { retry(): void } {
  const [review, setReview] = useState<Review>({ turns: [] });
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const stopped = new AbortController();
    const turns: ReviewedTurn[] = [];
    const read = async () => {
      for await (const { turn, summary, problem } of parts(record, stopped.signal)) {
        if (problem) throw new Refusal(problem);
        if (turn) turns.push(turn);
        setReview({ turns: [...turns], summary: summary ?? undefined });
        if (summary) return;
      }
      throw new Refusal();
    };
    setReview({ turns });
    read().catch((error) => {
      if (!stopped.signal.aborted) setReview({ turns, refusal: error instanceof Refusal ? error : new Refusal() });
    });
    return () => stopped.abort();
  }, [record, attempt]);

  return { ...review, retry: () => setAttempt(attempt + 1) };
}
