import { useEffect, useState } from "preact/hooks";
import { ask } from "../../data/api/host";
import type * as Api from "../../data/api/types";
import { useAnswer } from "../../data/api/useAnswer";
import type { Sums } from "../../data/storage/database";
import { matchChanges } from "../../data/storage/matchStore";
import { totalsOf } from "../../data/storage/results";
import { player } from "../../data/storage/values/players";

const MOST_DAYS = 60;
/** Games assessed one after another are asked about together. */
const SETTLE_MS = 1000;

/** Neighbouring days are added up, counting back from the last, so that years of play make a small request. */
function fewer(days: Record<string, Sums>): Record<string, Sums> {
  const latestFirst = Object.entries(days).reverse();
  const size = Math.ceil(latestFirst.length / MOST_DAYS);
  const joined: Record<string, Sums> = {};
  let sums: Sums = {};
  latestFirst.forEach(([day, tally], at) => {
    if (at % size === 0) joined[day] = sums = {};
    for (const [name, value] of Object.entries(tally)) {
      if (/^(exact|estimated)\./.test(name)) sums[name] = (sums[name] ?? 0) + value;
    }
  });
  return joined;
}

/** What the player's totals say. The last answer stays while a newer one is on its way. */
export function useProgress() {
  const { id } = player.value;
  const [question, setQuestion] = useState<string>();
  const [shown, setShown] = useState<Api.Progress>();
  useEffect(() => {
    const read = async () => {
      const { overall, days } = await totalsOf(id);
      setQuestion(JSON.stringify({ total: overall, days: fewer(days) }));
    };
    const timer = setTimeout(() => read().catch(() => {}), question ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [id, matchChanges.value]);
  const { value, refusal } = useAnswer(question, (sums) => ask("progress", JSON.parse(sums)));
  useEffect(() => value && setShown(value), [value]);
  return { found: value ?? shown, refusal };
}
