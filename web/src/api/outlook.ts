import { answer, api } from "./client";
import type { Outlook } from "./types";
import { useAnswer } from "./useAnswer";

export const fetchOutlook = (position: string) =>
  answer(api.GET("/api/page/outlook", { params: { query: { position } } }));

/** What the mover could do in a position with each face, once the server has said. */
export function useOutlook(position: string | undefined): Outlook | undefined {
  return useAnswer(position, fetchOutlook).value;
}
