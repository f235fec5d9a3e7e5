import type { ReviewSummary, Seat, SeatReview } from "../../../data/api/types";
import { FACES } from "../../../data/position";
import { SeatMark } from "../../../ui/board/Cube";
import { Die } from "../../../ui/board/Die";
import type { Names } from "../../../ui/board/words";
import { percent, t } from "../../../ui/language";

const CHANCES = ["start", "highest", "lowest", "end"] as const;

export const isShown = ({ share }: { share: number }) => share >= 0.005;

function Heading({ seat, names, scope }: { seat: Seat; names: Names; scope: "row" | "col" }) {
  return (
    <th scope={scope}>
      <SeatMark seat={seat} /> <span class={scope === "col" ? "unseen" : undefined}>{names(seat)}</span>
    </th>
  );
}

/** Each seat's chances, the causes of its result, and its rolls. */
export function SeatTotals({ summary: { seats }, names }: { summary: ReviewSummary; names: Names }) {
  const causes = [...new Set(seats.flatMap(({ shares }) => shares.filter(isShown).map(({ cause }) => cause)))];
  const row = (name: string, figure: (account: SeatReview) => string) => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {seats.map((it) => (
        <td key={it.seat}>{figure(it)}</td>
      ))}
    </tr>
  );
  return (
    <>
      <section class="card column">
        <h2>{t("books.title")}</h2>
        <table class="figures">
          <thead>
            <tr>
              <td />
              {seats.map(({ seat }) => (
                <Heading key={seat} scope="col" seat={seat} names={names} />
              ))}
            </tr>
          </thead>
          <tbody>
            {row(t("books.good"), (it) => `${it.good_moves}/${it.real_decisions}`)}
            {CHANCES.map((line) => row(t(`books.${line}`), (it) => percent(it[line])))}
            {causes.map((cause) =>
              row(t("books.share", { cause: t(`cause.${cause}`) }), ({ shares }) =>
                shares.length ? percent(shares.find((it) => it.cause === cause)?.share ?? 0) : "",
              ),
            )}
          </tbody>
        </table>
        <small>{t("books.detail")}</small>
      </section>
      <section class="card column">
        <h2>{t("books.rolls")}</h2>
        <table class="figures">
          <thead>
            <tr>
              <td />
              {FACES.map((face) => (
                <th key={face} scope="col">
                  <Die face={face} />
                  <span class="unseen">{face}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {seats.map(({ seat, rolls }) => (
              <tr key={seat}>
                <Heading scope="row" seat={seat} names={names} />
                {rolls.map((count, face) => (
                  <td key={face}>{count}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <small>{t("books.rolls.detail")}</small>
      </section>
    </>
  );
}
