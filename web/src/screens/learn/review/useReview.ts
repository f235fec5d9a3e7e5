import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../../data/api/client";
import { useFailure } from "../../../data/api/failures";
import { nearest } from "../../../data/api/host";
import type { ReviewedTurn, ReviewPart, ReviewRequest, ReviewSummary } from "../../../data/api/types";

interface Review {
  turns: ReviewedTurn[];
  summary?: ReviewSummary;
  refusal?: Refusal;
}

/** A record's review, filling in as it comes. */
export function useReview(game: ReviewRequest): Review {
  const [review, setReview] = useState<Review>({ turns: [] });
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const stopped = new AbortController();
    const turns: ReviewedTurn[] = [];
    let ending: Omit<Review, "turns"> = {};
    function show(latest: typeof ending) {
      ending = latest;
      if (!stopped.signal.aborted) setReview({ turns: [...turns], ...ending });
    }
    function tell({ turn, summary, problem }: ReviewPart) {
      if (turn) turns.push(turn);
      show({ summary: summary ?? undefined, refusal: problem ? new Refusal(problem) : undefined });
    }
    show({});
    nearest()
      .then((host) => host.review(game, tell, stopped.signal))
      .then(
        () => ending.summary || ending.refusal || show({ refusal: new Refusal() }),
        (refusal) => show({ refusal }),
      );
    return () => stopped.abort();
  }, [JSON.stringify(game), attempt]);

  useFailure(review.refusal, () => setAttempt(attempt + 1));
  return review;
}
