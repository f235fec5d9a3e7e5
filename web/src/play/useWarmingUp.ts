import { useEffect, useState } from "preact/hooks";
import { about } from "../api/about";
import { answer, api } from "../api/client";
import type { Level } from "../api/types";

const ASK_MS = 600;

/** Whether the bot that is to move, if one is, waits for the engine. A quick move comes before the first question. */
export function useWarmingUp(level: Level | null | undefined): boolean {
  const [warming, setWarming] = useState(false);
  const mayWait = Boolean(level && about.value?.compiled_levels.includes(level));
  useEffect(() => {
    if (!mayWait) return;
    let wanted = true;
    const ask = async () => {
      if (!wanted) return;
      const now = await answer(api.GET("/api/page/about")).catch(() => undefined);
      if (wanted) setWarming(Boolean(now?.warming_up));
      setTimeout(ask, ASK_MS);
    };
    setTimeout(ask, ASK_MS);
    return () => {
      wanted = false;
      setWarming(false);
    };
  }, [mayWait]);
  return mayWait && warming;
}
