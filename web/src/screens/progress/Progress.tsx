import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import type * as Api from "../../data/api/types";
import { BEGINNER, seen, upNext } from "../../data/storage/puzzles";
import { deleteAllGames } from "../../data/storage/results";
import { starsFrom } from "../../data/storage/stars";
import { cards, tries } from "../../data/storage/values/cards";
import { player } from "../../data/storage/values/players";
import { GRADES, NO_PROGRESS, progress, type Tally } from "../../data/storage/values/progress";
import { useFigures } from "../../shared/coach/useFigures";
import { Saving } from "../../shared/saving/Saving";
import { explain, type Key, percent, t } from "../../ui/language";
import { levelOf, RIVALS, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import { Confirm } from "../../ui/shell/Dialog";
import { Screen } from "../../ui/shell/Screen";
import { Dice } from "./Dice";
import { Ladder } from "./Ladder";
import { Measure } from "./Measure";
import { NextStar } from "./NextStar";
import { useProgress } from "./useProgress";
import "../../shared/coach/coach.css";
import "./progress.css";

const NONE: Tally = { tried: 0, won: 0 };

export function Progress() {
  const { found, refusal } = useProgress();
  const [figures, figuresButton] = useFigures();
  const trouble = refusal && <p role="alert">{explain(refusal)}</p>;
  return (
    <Screen layout="page" title={t("progress.title")}>
      <h1>{t("progress.title")}</h1>
      {!figures && <Ladder measure={found?.measures[0]} />}
      {!figures && <NextStar found={found} />}
      <div class="buttons">
        {figuresButton}
        <Link href="/games" class="button quiet">
          {t("history.title")}
        </Link>
      </div>
      {figures && <Figures found={found}>{trouble}</Figures>}
      <Saving />
      {figures ? <Forget /> : trouble}
    </Screen>
  );
}

function Figures({ found, children }: { found: Api.Progress | undefined; children: ComponentChildren }) {
  const { reviews, puzzles } = progress.value;
  return (
    <div class={found || children ? "progress-figures" : "progress-figures to-come"}>
      {children}
      {found?.measures.map((measure) => (
        <Measure key={measure.kind} measure={measure} />
      ))}
      {found?.habit && <Habit {...found.habit} />}
      {found && <Results {...found} />}
      {reviews.length > 0 && (
        <p class="soft">
          {t("progress.earlier", {
            mean: percent(reviews.reduce((sum, it) => sum + it.givenAway, 0) / reviews.length, 1),
          })}
        </p>
      )}
      {found && <Dice {...found} />}
      <section class="card column">
        <h2>{t("progress.puzzles")}</h2>
        {GRADES.map((grade) => (
          <Row key={grade} name={t(`grade.${grade}`)} {...(puzzles[grade] ?? NONE)} />
        ))}
      </section>
    </div>
  );
}

function Forget() {
  const [forgetting, setForgetting] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setForgetting(true)}>
        {t("progress.forget")}
      </button>
      {forgetting && (
        <Confirm
          title={t("progress.forget")}
          detail={t("progress.forget.detail")}
          yes={t("progress.forget.yes")}
          onYes={forget}
          onClose={() => setForgetting(false)}
        />
      )}
    </>
  );
}

async function forget() {
  await deleteAllGames(player.value.id);
  progress.update(() => NO_PROGRESS);
  cards.update(() => ({}));
  tries.update(() => ({}));
  upNext.update(() => BEGINNER);
  seen.update(() => []);
}

function Habit({ idea, mistakes, share, exact }: NonNullable<Api.Progress["habit"]>) {
  return (
    <section class="card column">
      <h2>{t("progress.habit")}</h2>
      <p>
        <strong>{t(`idea.${idea}` as Key)}.</strong>{" "}
        {t("progress.habit.cost", { count: mistakes, share: percent(share) })}
      </p>
      {!exact && <p class="soft">{t("progress.trend.estimated")}</p>}
      <Link href="/practice" class="button">
        {t("progress.habit.practise")}
      </Link>
    </section>
  );
}

/** With the results from before games were archived. */
function Results({ results }: Api.Progress) {
  return (
    <section class="card column">
      <h2>{t("progress.results")}</h2>
      {RIVALS.map((rival) => {
        const { played = 0, won = 0, helped = 0 } = results[rival] ?? {};
        const old = progress.value.results[levelOf(rival)] ?? NONE;
        const name = [rivalName(rival), <Stars key="stars" earned={starsFrom(rival)} />];
        return (
          <Row key={rival} name={name} tried={played + old.tried} won={won + old.won}>
            {helped > 0 && <small class="soft">{t("progress.helped", { count: helped })}</small>}
          </Row>
        );
      })}
    </section>
  );
}

function Row({ name, tried, won, children }: Tally & { name: ComponentChildren; children?: ComponentChildren }) {
  return (
    <p class="tally">
      <span>{name}</span>
      <span class="bar">
        <i style={{ width: `${(100 * won) / (tried || 1)}%` }} />
      </span>
      <span>{t("progress.tally", { won, tried })}</span>
      {children}
    </p>
  );
}
