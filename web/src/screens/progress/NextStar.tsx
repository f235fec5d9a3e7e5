import { Link } from "wouter-preact";
import type * as Api from "../../data/api/types";
import { nextRival, starsFrom } from "../../data/storage/stars";
import { playRival, playRivalLabel } from "../../shared/setup/plan";
import { type Key, t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, type Rival, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";

const NEARLY = 0.75;

/** The nearest star for good play, from a rival whom the player has reached. Or else any star that is left. */
function nextStar(stars: Api.Progress["stars"]): { rival: Rival; goal: Key; nearness?: number } | undefined {
  const next = nextRival();
  const reached = RIVALS.filter((rival) => rival === next || RIVALS.slice(RIVALS.indexOf(rival)).some(isBeaten));
  const open = reached.flatMap((rival) =>
    (stars[rival] ?? []).flatMap((nearness, star) => (starsFrom(rival)[star + 1] ? [] : [{ rival, nearness }])),
  );
  const [nearest] = open.sort((a, b) => b.nearness - a.nearness);
  if (nearest) {
    const how = nearest.nearness === 1 ? "ready" : nearest.nearness >= NEARLY ? "nearly" : "far";
    return { ...nearest, goal: `progress.star.${how}` };
  }
  const goal = (["progress.star.win", "goal.good", "goal.good"] as const)[starsFrom(next).indexOf(false)];
  return goal && { rival: next, goal };
}

const isBeaten = (rival: Rival) => starsFrom(rival)[0];

/** How near the next star is, and one way towards it: the costliest idea to practise, or else a match. */
export const NextStar = ({ found }: { found: Api.Progress | undefined }) => (
  <div class="star-room">{found ? <Goal {...found} /> : <p class="card">…</p>}</div>
);

function Goal({ stars, habit }: Api.Progress) {
  const task = useTask();
  const star = nextStar(stars);
  if (!star) return <p class="card">{t("progress.star.all")}</p>;
  const { rival, goal, nearness } = star;
  const name = rivalName(rival);
  const idea = nearness !== undefined && nearness < 1 && habit?.idea;
  return (
    <>
      <section class="card column next-star">
        <h2 id="next-star">{t("progress.star", { name })}</h2>
        <div>
          <Face rival={rival} />
          {nearness === undefined ? (
            <Stars earned={starsFrom(rival)} />
          ) : (
            <>
              <progress aria-labelledby="next-star" value={nearness} />
              <span aria-hidden="true">★</span>
            </>
          )}
        </div>
        <p>
          {t(goal)} {idea && `${t(`idea.${idea}` as Key)}.`}
        </p>
      </section>
      {idea ? (
        <Link href={`/practice/fresh/${idea}/1`} class="button main">
          {t("progress.habit.practise")}
        </Link>
      ) : (
        <button type="button" class="main" onClick={() => task.run(() => playRival(rival))}>
          {playRivalLabel(rival)}
        </button>
      )}
      <ErrorMessage>{task.trouble}</ErrorMessage>
    </>
  );
}
