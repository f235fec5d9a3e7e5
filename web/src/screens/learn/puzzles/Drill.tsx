import { useEffect } from "preact/hooks";
import { Redirect } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { ask } from "../../../data/api/host";
import type { Idea } from "../../../data/api/types";
import { useAnswer } from "../../../data/api/useAnswer";
import { useHistoryState } from "../../../data/storage/historyState";
import { drawFresh, noteSeen, noteTry } from "../../../data/storage/puzzles";
import { cards } from "../../../data/storage/values/cards";
import { player } from "../../../data/storage/values/players";
import { inWords } from "../../../shared/coach/days";
import { t } from "../../../ui/language";
import { Notice } from "../../../ui/shell/Notice";
import { Screen } from "../../../ui/shell/Screen";
import { drillPath, IDEAS, mistakes, passed, ROUND, ready } from "./mistakes";
import { PuzzleLoading, Solving } from "./Solving";
import { dueDay, keepTry, useScheduling } from "./schedule";

/** One of the player's mistakes, or a fresh puzzle on an idea. Each step is a history entry, so Back returns to it. */
export function Drill({ kind, idea, step }: Record<"kind" | "idea" | "step", string>) {
  const known = IDEAS.find((it) => it === idea);
  const key = `${player.value.id} ${idea} ${step}`;
  if (/^\d{1,6}$/.test(step)) {
    if (kind === "fresh" && known) return <Fresh key={key} idea={known} step={Number(step)} />;
    if (kind === "mistakes" && (known || idea === "all")) return <Own key={key} idea={idea} step={Number(step)} />;
  }
  return <Notice title={t("nav.noPage")} />;
}

/** Asks once in a visit, since the same question would get another puzzle after a reload. */
function usePosed<T>(ask: () => Promise<T>) {
  const [posed, keep] = useHistoryState<T | undefined>("posed", undefined);
  const { value, refusal } = useAnswer(posed === undefined ? "posed" : undefined, ask);
  useEffect(() => {
    if (value !== undefined) keep(value);
  }, [value]);
  return { posed, refusal };
}

const Heading = ({ title, detail }: { title: string; detail: string }) => (
  <div class="above">
    <hgroup>
      <h1 class="modest">{title}</h1>
      <p class="soft">{detail}</p>
    </hgroup>
  </div>
);

function Fresh({ idea, step }: { idea: Idea; step: number }) {
  const { posed, refusal } = usePosed(async () => {
    const found = await drawFresh(idea);
    noteSeen(found.puzzle);
    return found;
  });
  return (
    <Screen layout="stage" title={t("practice.fresh")}>
      <Heading title={t(`idea.${idea}`)} detail={posed ? t(`grade.${posed.grade}`) : "…"} />
      {posed ? (
        <Solving
          puzzle={posed.puzzle}
          onTry={(solved) => noteTry(posed.grade, posed.seed, solved)}
          onward={{ label: t("puzzles.next"), run: () => navigate(drillPath("fresh", idea, step + 1)) }}
        />
      ) : (
        <PuzzleLoading refusal={refusal} />
      )}
    </Screen>
  );
}

function Own({ idea, step }: { idea: string; step: number }) {
  useScheduling();
  const [tried, setTried] = useHistoryState("tried", false);
  const { posed, refusal } = usePosed(async () => {
    const next = ready(await mistakes(), idea).find(({ key }) => !passed.has(key));
    if (!next || step > ROUND) return null;
    const { key, position, roll } = next;
    return { key, puzzle: await ask("mistake", { position, roll, tries: cards.value[key]?.tries ?? 0 }) };
  });
  if (posed === null) return <Redirect to="/practice" replace />;

  function note(key: string, solved: boolean) {
    setTried(true);
    if (!tried) keepTry(key, solved);
  }
  function moveOn(key: string) {
    passed.add(key);
    navigate(drillPath("mistakes", idea, step + 1));
  }
  const due = posed && dueDay(posed.key);
  const detail = due ? t("practice.back", { date: inWords(due) }) : t("practice.own.detail");
  return (
    <Screen layout="stage" title={t("practice.title")}>
      <Heading title={t("practice.own")} detail={detail} />
      {posed ? (
        <Solving
          puzzle={posed.puzzle}
          onTry={(solved) => note(posed.key, solved)}
          onward={{ label: t("puzzles.next"), run: () => moveOn(posed.key) }}
        />
      ) : (
        <PuzzleLoading refusal={refusal} />
      )}
    </Screen>
  );
}
