import { navigate } from "wouter-preact/use-hash-location";
import { KnownOutlooks } from "../../data/api/outlook";
import { useHistoryState } from "../../data/storage/historyState";
import { throwDie } from "../../ui/board/BigDie";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import { playRival, playRivalLabel } from "../setup/plan";
import { FacesStep } from "./FacesStep";
import { MoveStep } from "./MoveStep";
import { OutStep } from "./OutStep";
import { type LessonStep, STEPS } from "./steps";
import { useVoice } from "./voice";
import "./lesson.css";

interface Props {
  /** For a guest who is waiting at a table: the way back, and whether the game has begun meanwhile. */
  table?: { begun: boolean; onBack(): void };
}

export function Lesson({ table }: Props) {
  const [index, setIndex] = useHistoryState("step", 0);
  const task = useTask();
  const voice = useVoice();
  const step = STEPS[index] as LessonStep;
  const progress = t("lesson.step", { number: index + 1, count: STEPS.length });

  const finish = table
    ? { label: t("lesson.toTable"), run: table.onBack }
    : { label: playRivalLabel("pip"), run: () => task.run(() => playRival("pip")) };
  const leave = table ? finish : { label: t("lesson.leave"), run: () => navigate("/") };

  function next() {
    const following = STEPS[index + 1];
    if (following?.answers.length) throwDie();
    setIndex(index + 1);
  }

  const aloud = voice && (
    <button type="button" class="quiet aloud" aria-pressed={voice.reading} onClick={voice.toggle}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d="M2 7.5v5h3l4 3.5V4L5 7.5zM12.5 7a4.5 4.5 0 0 1 0 6M15 4.5a8 8 0 0 1 0 11" />
      </svg>
      {t("lesson.aloud")}
    </button>
  );
  return (
    <Screen layout="stage" title={t("lesson.title")} nav={aloud}>
      <div class="lesson-progress">
        <h1>
          <span class="unseen">{`${t("lesson.title")}: ${progress}`}</span>
          {STEPS.map(({ name }, at) => (
            <i key={name} class={at <= index ? "reached" : undefined} />
          ))}
        </h1>
        <button type="button" class={table?.begun ? "main" : "quiet"} aria-label={leave.label} onClick={leave.run}>
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <path d={table ? "M17 10H3m6-6-6 6 6 6" : "m5 5 10 10m0-10L5 15"} />
          </svg>
        </button>
        <ErrorMessage>{table?.begun ? t("lesson.begun") : task.trouble}</ErrorMessage>
      </div>
      <KnownOutlooks.Provider key={step.name} value={[step.outlook, ...Object.values(step.replies)]}>
        {step.name === "out" ? (
          <OutStep step={step} finish={finish} />
        ) : step.name === "faces" ? (
          <FacesStep step={step} next={next} />
        ) : (
          <MoveStep step={step} name={step.name} next={next} />
        )}
      </KnownOutlooks.Provider>
    </Screen>
  );
}
