import type { EventPlayer, OmbaEvent } from "../../../data/api/events";
import type { Insights } from "../../../data/api/types";
import { percent, t } from "../../../ui/language";
import { inPlay, listedName } from "../standings";
import { FittedName } from "./FittedName";

export type Placed = EventPlayer & { place: number };

const BEST = 5;
/** A column's names in large letters. A third column would cut names, so a longer list has smaller letters. */
const ROWS = 10;
const ON_A_STEP = 12;
/** So many names on one step have room for several lines each. */
const FEW = 4;

/** Those who take part, in the order of the standings. Equal points share a place. */
export function placed(event: OmbaEvent): Placed[] {
  const here = inPlay(event);
  return here.map((player) => ({
    ...player,
    name: listedName(player),
    place: 1 + here.findIndex(({ points }) => points === player.points),
  }));
}

/** Before the first round there are only names. */
export function Standings({ title, players, scored }: { title: string; players: Placed[]; scored: boolean }) {
  const columns = players.length > ROWS ? 2 : 1;
  return (
    <section
      class={players.length > 2 * ROWS ? "card ladder long" : "card ladder"}
      style={{ "--columns": columns, "--rows": Math.ceil(players.length / columns) }}
    >
      <h2>{title}</h2>
      <ol>
        {players.map(({ id, place, name, points, withdrawn }) => (
          <li key={id}>
            {scored && <span>{place}</span>}
            <bdi>{name}</bdi>
            {withdrawn && <small>{t("event.withdrawn")}</small>}
            {scored && <b>{points}</b>}
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Best({ best, players }: Insights & { players: Placed[] }) {
  const names = new Map(players.map(({ id, name }) => [id, name]));
  const shown = best.filter(({ player, few }) => !few && names.has(player)).slice(0, BEST);
  return (
    <section class="card ladder accuracy">
      <h2>{t("class.best")}</h2>
      <ol>
        {shown.map(({ player, given_away }) => (
          <li key={player}>
            <bdi>{names.get(player)}</bdi>
            <b>{percent(given_away, 1)}</b>
          </li>
        ))}
      </ol>
      <small>{t(shown.length ? "class.best.detail" : "class.nothing")}</small>
    </section>
  );
}

/** A few short rounds leave many ties, so a step of the podium may hold many names, in smaller letters. */
export function Podium({ players }: { players: Placed[] }) {
  const steps = [1, 2, 3].map((step) => players.filter(({ place, points }) => place === step && points > 0));
  return (
    <ol class="card podium" aria-label={t("projector.view.podium")}>
      {steps.map(
        ([first, ...others]) =>
          first && (
            <li
              key={first.place}
              data-place={first.place}
              class={others.length < FEW ? "few" : undefined}
              style={{ "--names": Math.min(others.length + 1, ON_A_STEP) }}
            >
              {[first, ...others].slice(0, ON_A_STEP).map(({ id, name }) => (
                <FittedName key={id} name={name} />
              ))}
              {others.length >= ON_A_STEP && t("projector.more", { count: others.length + 1 - ON_A_STEP })}
              <p>
                <b>{first.place}</b>
                {t("projector.points", { count: first.points })}
              </p>
            </li>
          ),
      )}
    </ol>
  );
}
