import { useEffect } from "preact/hooks";
import { Link } from "wouter-preact";
import { ask } from "../../../data/api/host";
import { useAnswer } from "../../../data/api/useAnswer";
import { totalsOf } from "../../../data/storage/results";
import { player } from "../../../data/storage/values/players";
import { inWords } from "../../../shared/coach/days";
import { t } from "../../../ui/language";
import { Screen } from "../../../ui/shell/Screen";
import { drillPath, IDEAS, type Mistake, mistakes, mistakesVersion, passed, ROUND, ready } from "./mistakes";
import { dueDay, useScheduling } from "./schedule";
import "./practice.css";

const costliestHabit = async () =>
  (await ask("progress", { total: (await totalsOf(player.value.id)).overall, days: {} })).habit?.idea;

/** The player's mistakes by the idea missed, with the ways to practise each. */
export function Practice() {
  const { value: all } = useAnswer(mistakesVersion(), mistakes);
  const { value: habit } = useAnswer(mistakesVersion(), costliestHabit, { quiet: true });
  useScheduling();
  useEffect(() => passed.clear(), []);
  return (
    <Screen layout="page" title={t("practice.title")}>
      <h1>{t("practice.title")}</h1>
      {all && <Ideas all={all} />}
      {all && habit && (
        <p class="card">
          {t("practice.habit")} <strong>{t(`idea.${habit as (typeof IDEAS)[number]}`)}</strong>
        </p>
      )}
    </Screen>
  );
}

const Ideas = ({ all }: { all: Mistake[] }) => (
  <>
    <section class="card column">
      <p>{t("practice.detail")}</p>
      {ready(all).length ? <Start all={all} /> : <p class="soft">{nothingReady(all)}</p>}
    </section>
    {IDEAS.map((idea) => (
      <section key={idea} class="card idea">
        <hgroup>
          <h2 id={idea}>{t(`idea.${idea}`)}</h2>
          <p class="soft">{t("practice.count", { count: all.filter((it) => it.idea === idea).length })}</p>
        </hgroup>
        <Start all={all} idea={idea} />
        <Link class="button" href={drillPath("fresh", idea)} aria-describedby={idea}>
          {t("practice.fresh")}
        </Link>
      </section>
    ))}
  </>
);

function Start({ all, idea }: { all: Mistake[]; idea?: string }) {
  const count = Math.min(ready(all, idea).length, ROUND);
  return count ? (
    <Link class={idea ? "button" : "button main"} href={drillPath("mistakes", idea)} aria-describedby={idea}>
      {t("practice.start", { count })}
    </Link>
  ) : null;
}

function nothingReady(all: Mistake[]): string {
  const [soonest] = all.map(({ key }) => dueDay(key)).sort();
  return soonest ? t("practice.done", { date: inWords(soonest) }) : t("practice.none");
}
