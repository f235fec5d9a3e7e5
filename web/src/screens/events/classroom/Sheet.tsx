import type { ComponentChildren } from "preact";
import type { Insights } from "../../../data/api/types";
import { FACES, readPosition } from "../../../data/position";
import { Picture } from "../../../ui/board/Picture";
import { type Key, percent, t } from "../../../ui/language";
import { Face, Pending } from "./Charts";
import examples from "./examples.json";

/** A question, with a line for its answer. */
const Ask = ({ text, long }: { text: Key; long?: boolean }) => <p class={long ? "ask long" : "ask"}>{t(text)}</p>;

/** Cells without a value are for the pupil to fill in. */
function Grid({ columns, rows }: { columns: [Key, ComponentChildren[]]; rows: [Key, (number | undefined)[]?][] }) {
  const [corner, heads] = columns;
  return (
    <table>
      <tbody>
        <tr>
          <th scope="col">{t(corner)}</th>
          {heads.map((head, at) => (
            <th key={at} scope="col">
              {head}
            </th>
          ))}
        </tr>
        {rows.map(([name, values]) => (
          <tr key={name}>
            <th scope="row">{t(name)}</th>
            {heads.map((_, at) => (
              <td key={at}>{values?.[at]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The pupil's page. The class's counts are filled in once every game is counted, and the working is left to do. */
export function Sheet({ insights }: { insights?: Insights }) {
  const ours = insights?.starters.games && !insights.pending ? insights : undefined;
  // Before the games it would give away what the pupil is asked to guess.
  const exact = ours?.starters.exact;
  const survival = FACES.map((count) => ours?.survival.find(({ safe_faces }) => safe_faces === count));
  const starters = [
    ["class.start.games", ours?.starters.games],
    ["class.start.wins", ours?.starters.wins],
    ["class.start.share", undefined],
    ["class.start.exact", exact && percent(exact, 1)],
  ] as const;
  return (
    <section class="sheet column">
      <div class="spread">
        <h2>{t("class.sheet")}</h2>
        <Ask text="class.name" />
      </div>
      <Pending insights={insights} />
      <h3>{t("class.guess.title")}</h3>
      <Ask text="class.guess.sixes" />
      <Ask text="class.guess.wins" />

      <h3>{t("class.fair.title")}</h3>
      <Grid
        columns={["class.face", FACES.map((face) => <Face key={face} face={face} />)]}
        rows={[["class.count", ours?.rolls]]}
      />
      <Ask text="class.fair.sixth" />
      <Ask text="class.fair.due" long />

      <h3>
        {t("class.start.title")} <small>{t("class.resigned")}</small>
      </h3>
      <dl>
        {starters.map(([name, value]) => (
          <div key={name}>
            <dt>{t(name)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Ask text="class.start.why" />

      <h3>{t("class.safe.title")}</h3>
      <p>{t("class.safe.task")}</p>
      <div class="examples">
        {examples.map(({ letter, position }) => (
          <figure key={letter}>
            <Picture position={readPosition(position)} label={position} />
            <figcaption>
              <b>{letter}</b>
              {FACES.map((face) => (
                <Face key={face} face={face} />
              ))}
              <b>__ / 6</b>
            </figcaption>
          </figure>
        ))}
      </div>
      <Grid
        columns={["faces.now", [...FACES]]}
        rows={[
          ["class.count", survival.map((row) => row?.rolls)],
          ["class.safe.expected"],
          ["class.safe.survived", survival.map((row) => row?.survived)],
        ]}
      />

      <h3>{t("class.skill.title")}</h3>
      <Ask text="class.skill.why" long />
    </section>
  );
}
