import type { ComponentChildren } from "preact";
import type { Insights } from "../../../data/api/types";
import { Die } from "../../../ui/board/Die";
import { percent, t } from "../../../ui/language";

interface Bar {
  label: ComponentChildren;
  figure: ComponentChildren;
  height: number;
  /** Where the bar would end in the long run. */
  mark: number | null;
}

function Chart({ title, note, leftOut, bars }: { title: string; note?: string; leftOut?: string; bars: Bar[] }) {
  const tallest = Math.max(...bars.flatMap(({ height, mark }) => [height, mark ?? 0]));
  const share = (height: number) => `${(100 * height) / tallest}%`;
  const empty = bars.every(({ height }) => !height);
  return (
    <section class="card class-chart">
      <h2>{title}</h2>
      {empty ? (
        <p class="soft">{t("class.nothing")}</p>
      ) : (
        <ul>
          {bars.map(({ label, figure, height, mark }, at) => (
            <li key={at}>
              <span>{label}</span>
              <div>
                <i style={{ height: share(height) }} />
                {mark !== null && <u style={{ bottom: share(mark) }} />}
              </div>
              <b>{figure}</b>
            </li>
          ))}
        </ul>
      )}
      <small>
        {!empty && note} {leftOut}
      </small>
    </section>
  );
}

/** The review takes a moment for each game, and until then the figures lack it. */
export const Pending = ({ insights }: { insights?: Insights }) =>
  insights?.pending ? <small class="pending">{t("class.pending", { count: insights.pending })}</small> : null;

export const Face = ({ face }: { face: number }) => (
  <span role="img" aria-label={`${face}`}>
    <Die face={face} />
  </span>
);

export function Rolls({ rolls }: Insights) {
  const count = rolls.reduce((sum, each) => sum + each, 0);
  const bars = rolls.map((height, at) => ({ label: <Face face={at + 1} />, figure: height, height, mark: count / 6 }));
  return <Chart title={t("class.rolls", { count })} note={t("class.rolls.mark")} bars={bars} />;
}

export function Starters({ starters: { games, wins, exact } }: Insights) {
  const bar = (label: string, height: number, chance: number | null) => ({
    label,
    height,
    figure: `${height} (${percent(height / games)})`,
    mark: chance === null ? null : chance * games,
  });
  const bars = [
    bar(t("class.starters.first"), wins, exact),
    bar(t("class.starters.second"), games - wins, exact === null ? null : 1 - exact),
  ];
  const note = exact === null ? undefined : t("class.starters.mark", { exact: percent(exact, 1) });
  return <Chart title={t("class.starters")} note={note} leftOut={t("class.resigned")} bars={bars} />;
}

export function Survival({ survival }: Insights) {
  const bars = survival.map(({ safe_faces, rolls, survived }) => ({
    label: safe_faces,
    figure: (
      <span class="fraction">
        {survived}
        <span class="unseen">/</span>
        <span>{rolls}</span>
      </span>
    ),
    height: rolls && survived / rolls,
    mark: safe_faces / 6,
  }));
  return <Chart title={t("class.survival")} note={t("class.survival.mark")} bars={bars} />;
}
