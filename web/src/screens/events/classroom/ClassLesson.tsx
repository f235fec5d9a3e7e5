import { type OmbaEvent, useEvent } from "../../../data/api/events";
import { allOf, t } from "../../../ui/language";
import { useClassMessages } from "../../../ui/language/useClassMessages";
import { Screen } from "../../../ui/shell/Screen";
import { AwaitingEvent } from "../AwaitingEvent";
import { Pending, Rolls, Starters, Survival } from "./Charts";
import examples from "./examples.json";
import { Sheet } from "./Sheet";
import { Styles } from "./Styles";
import { useInsights } from "./useInsights";

const STEPS = [
  ["join", 0, 7],
  ["play", 7, 24],
  ["fair", 24, 30],
  ["start", 30, 35],
  ["safe", 35, 42],
  ["skill", 42, 45],
] as const;

/** A lesson in probability on two printed pages: the teacher's and the pupil's. With an event, it has its figures. */
export const ClassLesson = ({ id }: { id?: string }) => (id ? <OfEvent id={id} /> : <Pages />);

function OfEvent({ id }: { id: string }) {
  const { event, refusal } = useEvent(id);
  return event ? <Pages event={event} /> : <AwaitingEvent refusal={refusal} />;
}

function Pages({ event }: { event?: OmbaEvent }) {
  const insights = useInsights(event?.id);
  if (!useClassMessages()) return <AwaitingEvent refusal={undefined} />;
  return (
    <Screen layout="page" title={t("class.title")}>
      <Styles />
      <div class="handout column">
        <h1>{t("class.title")}</h1>
        <button type="button" class="main" onClick={() => print()}>
          {t("class.print")}
        </button>
        <Pending insights={insights} />
        <p>{t("class.aim")}</p>
        <p>{t("class.needs")}</p>
        <h2>{t("class.plan")}</h2>
        <ol>
          {STEPS.map(([step, from, to]) => (
            <li key={step}>
              <b>{t("class.minutes", { from, to })}</b>
              <div>
                <h3>{t(`class.${step}.title`)}</h3>
                {t(`class.${step}.plan`)}
                {step === "safe" &&
                  examples.map(({ letter, safe }) => (
                    <span key={letter}>
                      {" "}
                      <b>{letter}</b>
                      {`\u00a0${allOf(safe)} (${safe.length}/6).`}
                    </span>
                  ))}
              </div>
            </li>
          ))}
        </ol>
        {insights && insights.starters.games > 0 && (
          <>
            <h2 dir="auto">{event?.name}</h2>
            <div class="tallies">
              <Rolls {...insights} />
              <Starters {...insights} />
              <Survival {...insights} />
            </div>
          </>
        )}
        <Sheet insights={insights} />
      </div>
    </Screen>
  );
}
