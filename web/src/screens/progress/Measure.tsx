import type * as Api from "../../data/api/types";
import { percent, spokenLanguage, t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { type Rival, rivalName } from "../../ui/rivals/rivals";

const [WIDTH, HEIGHT, PLOT] = [300, 190, 215];
const LINE = 13;

const inWords = ({ mean, low, high }: Api.Measure["periods"][number]["figure"]) => ({
  mean: percent(mean, 1),
  low: percent(low, 1),
  high: percent(high, 1),
});

const dateOf = (day: string) =>
  new Date(`${day}T12:00`).toLocaleDateString(spokenLanguage.value, { dateStyle: "medium" });

/** The chance given away for each real decision: lately, and over time. */
export function Measure({ measure }: { measure: Api.Measure }) {
  const { kind, recent, change } = measure;
  const like = measure.like as Rival | null;
  return (
    <section class="card column">
      <h2>{t(`progress.trend.${kind}`)}</h2>
      {like && (
        <p class="like">
          <Face rival={like} />
          <strong>{t("progress.like", { name: rivalName(like) })}</strong>
        </p>
      )}
      <p>
        {recent ? t("progress.figure", inWords(recent)) : t("progress.few")} {change && t(`progress.change.${change}`)}
      </p>
      {recent && <Trend {...measure} />}
      <p class="soft">
        {t("progress.basis", { decisions: measure.decisions, games: measure.games })}{" "}
        {kind === "exact" && t("progress.counts")}
      </p>
    </section>
  );
}

/** A dot and its interval for each period, across a line for each rival. */
function Trend({ periods, rivals }: Api.Measure) {
  const top = Math.max(...periods.map(({ figure }) => figure.high), ...Object.values(rivals), 0.01);
  const y = (value: number) => 10 + (HEIGHT - 36) * (1 - value / top);
  const x = (at: number) => (PLOT * (at + 0.5)) / periods.length;
  const named = Object.entries(rivals).map(([rival, value]) => [value, rivalName(rival as Rival)] as const);
  const lines = named.length ? named.sort(([a], [b]) => a - b) : [0, top / 2, top].map((it) => [it, ""] as const);
  const words = periods.map(({ until, figure }) => t("progress.period", { date: dateOf(until), ...inWords(figure) }));
  const labels = lines.map(([value, name]) => `${name} ${percent(value, 1)}`);
  let labelAt = Infinity;
  return (
    <svg class="trend" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={[...words, ...labels].join("; ")}>
      {lines.map(([value], at) => {
        labelAt = Math.min(y(value), labelAt - LINE);
        return (
          <g key={at}>
            <path class="rule" d={`M0 ${y(value)}H${PLOT - 6}L${PLOT} ${labelAt}`} />
            <text x={PLOT + 3} y={labelAt + 4}>
              {labels[at]}
            </text>
          </g>
        );
      })}
      <polyline points={periods.map(({ figure }, at) => `${x(at)},${y(figure.mean)}`).join(" ")} />
      {periods.map(({ until, figure }, at) => (
        <g key={until}>
          <title>{words[at]}</title>
          <path class="interval" d={`M${x(at)} ${y(figure.low)}V${y(figure.high)}`} />
          <circle cx={x(at)} cy={y(figure.mean)} r="4" />
          {at === periods.length - 1 ? (
            <text x={at ? PLOT : x(at)} y={HEIGHT - 4} text-anchor={at ? "end" : "middle"}>
              {dateOf(until)}
            </text>
          ) : (
            !at && <text y={HEIGHT - 4}>{dateOf(until)}</text>
          )}
        </g>
      ))}
    </svg>
  );
}
