import { useEffect, useState } from "preact/hooks";
import { about } from "../../data/api/about";
import { hostOf } from "../../data/api/host";
import type { Level } from "../../data/api/types";

const ASK_MS = 600;

/** Whether the bot that is to move, if one is, waits for the engine. A quick move comes before the first question. */
export function useWarmingUp(id: string, level: Level | null | undefined): boolean {
  const [warming, setWarming] = useState(false);
  const mayWait = Boolean(level && about.value?.compiled_levels.includes(level));
  useEffect(() => {
    if (!mayWait) return;
    let wanted = true;
    const ask = async () => {
      if (!wanted) return;
      const now = await (await hostOf(id)).about().catch(() => undefined);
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
