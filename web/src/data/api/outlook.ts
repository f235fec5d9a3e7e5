import { ask } from "./host";
import type { Outlook } from "./types";
import { useAnswer } from "./useAnswer";

/** What the mover could do in a position with each face, once the application has said. */
export function useOutlook(position: string | undefined): Outlook | undefined {
  return useAnswer(position, (position) => ask("outlook", { position })).value;
}
