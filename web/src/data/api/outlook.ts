import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { ask } from "./host";
import type { Outlook } from "./types";
import { useAnswer } from "./useAnswer";

/** Outlooks that came with the page, so that nobody need be asked. */
export const KnownOutlooks = createContext<Outlook[]>([]);

/** What the mover could do in a position with each face, once the application has said. */
export function useOutlook(position: string | undefined): Outlook | undefined {
  const known = useContext(KnownOutlooks).find((it) => it.position === position);
  return useAnswer(known ? undefined : position, (position) => ask("outlook", { position })).value ?? known;
}
