import type * as Api from "../../data/api/types";
import { percent, signedPercent, t } from "../../ui/language";

/** Luck, apart from play, and how often each face came. */
export function Dice({ measures, rolls }: Api.Progress) {
  const rolled = rolls.filter(({ faces }) => faces.some(Boolean));
  if (!rolled.length) return null;
  return (
    <section class="card column">
      <h2>{t("progress.dice")}</h2>
      {measures.map(
        ({ kind, luck }) =>
          luck && (
            <p key={kind}>
              {kind === "estimated" && `${t("progress.trend.estimated")}. `}
              <strong>{t(`progress.luck.${luck.verdict}`)}</strong>{" "}
              {t("progress.luck", { mean: signedPercent(luck.mean, 2), within: percent(luck.within, 2) })}
            </p>
          ),
      )}
      {rolled.map(({ who, faces, even }) => (
        <div key={who}>
          <table class="rolled-faces">
            <caption>{t(`progress.rolls.${who}`)}</caption>
            <tbody>
              <tr>
                {faces.map((count, at) => (
                  <td key={at}>
                    {count}
                    <i style={{ height: `${(2.5 * count) / Math.max(...faces)}rem` }} />
                  </td>
                ))}
              </tr>
              <tr>
                {faces.map((_, at) => (
                  <th key={at} scope="col">
                    {at + 1}
                  </th>
                ))}
              </tr>
            </tbody>
          </table>
          {even !== null && <p>{t(even ? "progress.rolls.even" : "progress.rolls.uneven")}</p>}
        </div>
      ))}
      <p class="soft">{t("progress.rolls.counts")}</p>
    </section>
  );
}
