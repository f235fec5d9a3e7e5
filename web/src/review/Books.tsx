import type { ReviewSummary, Seat } from "../api/types";
import { SeatMark } from "../board/Cube";
import { Die } from "../board/Die";
import { FACES } from "../board/position";
import type { Names } from "../board/words";
import { percent, signedPercent, t } from "../language";

const SWINGS = ["dice", "own", "others", "resignations", "estimate"] as const;

function Heading({ seat, names, scope }: { seat: Seat; names: Names; scope: "row" | "col" }) {
  return (
    <th scope={scope}>
      <SeatMark seat={seat} /> <span class={scope === "col" ? "unseen" : undefined}>{names(seat)}</span>
    </th>
  );
}

/** How each seat got from its starting chance to its result, and what each rolled. */
export function Books({ summary: { seats }, names }: { summary: ReviewSummary; names: Names }) {
  const swings = SWINGS.filter((swing) => seats.some((it) => Math.abs(it[swing]) >= 0.005));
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
            {(["start", ...swings, "end"] as const).map((line) => (
              <tr key={line}>
                <th scope="row">{t(`books.${line}`)}</th>
                {seats.map((it) => (
                  <td key={it.seat}>{(line === "start" || line === "end" ? percent : signedPercent)(it[line])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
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
