import { useEffect, useState } from "preact/hooks";
import { answer, api, at } from "../../../data/api/client";
import { tokenAt } from "../../../data/api/events";
import type { Insights } from "../../../data/api/types";

const PAUSE_MS = 4000;

/** What an event's finished games show. Asking at a steady pace costs the same however fast the games end. */
export function useInsights(id: string | undefined): Insights | undefined {
  const [insights, setInsights] = useState<Insights>();
  useEffect(() => {
    if (!id) return;
    let wanted = true;
    const ask = async () => {
      // The last figures stay up through a failure.
      await answer<Insights>(
        api.GET("/api/page/events/{id}/insights" as "/api/tables/{id}", at(id, tokenAt(id))) as never,
      ).then(setInsights, () => {});
      setTimeout(() => wanted && ask(), PAUSE_MS);
    };
    ask();
    return () => {
      wanted = false;
    };
  }, [id]);
  return insights;
}
