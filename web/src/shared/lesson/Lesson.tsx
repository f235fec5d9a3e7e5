import { navigate } from "wouter-preact/use-hash-location";
import { ask } from "../../data/api/host";
import type { LessonStep } from "../../data/api/types";
import { useAnswer } from "../../data/api/useAnswer";
import { useKept } from "../../data/storage/historyState";
import { FIRST_GAME } from "../../data/storage/values/plans";
import { DieButton, throwDie } from "../../ui/board/BigDie";
import { Board } from "../../ui/board/Board";
import { Die, Faces } from "../../ui/board/Die";
import { MoveButton, MovePrompt } from "../../ui/board/MovePrompt";
import { OutPrompt, whyOut } from "../../ui/board/OutPrompt";
import { Prompt } from "../../ui/board/Prompt";
import { useExercise } from "../../ui/board/useExercise";
import { type Names, sumOf } from "../../ui/board/words";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Trouble } from "../../ui/shell/fields";
import { Awaiting } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { cue } from "../../ui/shell/sound";
import { useAnnouncement } from "../../ui/shell/useAnnouncement";
import { useTask } from "../../ui/shell/useTask";
import { startGame } from "../setup/plan";
import "./lesson.css";

const names: Names = (seat) => t(seat === "S" ? "seat.you" : `seat.${seat}`);

interface Props {
  /** For a guest who is waiting at a table: the way back, and whether the game has begun meanwhile. */
  table?: { begun: boolean; onBack(): void };
}

export function Lesson({ table }: Props) {
  const { value: steps, refusal } = useAnswer("lesson", () => ask("lesson", {}));
  const [index, setIndex] = useKept("step", 0);
  const task = useTask();
  const step = steps?.[index];
  if (!steps || !step) return <Awaiting refusal={refusal} />;

  const finish = table
    ? { label: t("lesson.toTable"), run: table.onBack }
    : { label: t("home.play"), run: () => task.run(() => startGame(FIRST_GAME)) };
  const next = index + 1 < steps.length ? { label: t("lesson.next"), run: () => setIndex(index + 1) } : finish;
  const leave = table ? finish : { label: t("lesson.leave"), run: () => navigate("/") };
  return (
    <Screen layout="stage" title={t("lesson.title")}>
      <div class="above card task">
        <h1>
          <small>{t("lesson.step", { number: index + 1, count: steps.length })}</small> {t(`lesson.${step.name}.title`)}
        </h1>
        <p>{t(`lesson.${step.name}.text`)}</p>
      </div>
      <Step
        key={step.name}
        step={step}
        next={next}
        leave={leave}
        trouble={table?.begun ? t("lesson.begun") : task.trouble}
      />
    </Screen>
  );
}

interface StepProps extends Record<"next" | "leave", { label: string; run(): void }> {
  step: LessonStep;
  trouble: string | undefined;
}

function Step({ step: { name, position, roll, answers }, next, leave, trouble }: StepProps) {
  const [rolledIn, setRolledIn] = useKept("rolled", "");
  const rolled = rolledIn === name;
  const right = (move: string) => answers.includes(move);
  const exercise = useExercise(position, rolled ? roll : undefined, ({ move }) => right(move) && cue("yours"));
  const { choice, landed, outlook, board } = exercise;
  const out = rolled && !answers.length;
  const done = out || (landed && right(landed.move));
  // The last step has no move to make.
  const words = (part: "task" | "done") => (name === "out" ? "" : t(`lesson.${name}.${part}`));
  const task = { title: t("move.spend", { roll }), detail: words("task") };
  const outcome = landed && {
    title: done ? `${t("lesson.right")} (${sumOf(landed)})` : t("lesson.wrong"),
    detail: words(done ? "done" : "task"),
  };
  const outTitle = t("out.title", { you: true, name: "", roll });

  const opening = `${t(`lesson.${name}.title`)}. ${t(`lesson.${name}.text`)}`;
  const said = outcome ?? (out ? outlook && { title: outTitle, detail: whyOut(outlook) } : task);
  useAnnouncement(rolled ? said && `${said.title}. ${said.detail}` : opening);

  function rollDie() {
    throwDie();
    setRolledIn(name);
  }

  function prompt() {
    if (out) return <OutPrompt title={outTitle} roll={roll} outlook={outlook} />;
    if (choice) return <MovePrompt position={board.position} safe={undefined} opening={task} choice={choice} />;
    if (rolled)
      return <Prompt figure={<Die face={roll} />} tone={done ? "active" : undefined} {...(outcome ?? task)} />;
    const die = <DieButton onClick={rollDie} />;
    const title = t("turn.of", { you: true, name: "" });
    const safe = name === "out" && outlook?.safe_faces[board.position.turn];
    const faces = safe && (
      <>
        <span>{t("faces.now")}</span>
        <Faces safe={safe} />
      </>
    );
    return (
      <Prompt
        tone="active"
        figure={die}
        title={title}
        detail={t(safe ? "lesson.faces" : "table.tapDie")}
        footer={faces}
      />
    );
  }

  function mainButton() {
    if (choice) return <MoveButton choice={choice} />;
    if (done)
      return (
        <PanelButton main onClick={next.run}>
          {next.label}
        </PanelButton>
      );
    return (
      <PanelButton main onClick={landed ? exercise.reset : !rolled && rollDie}>
        {t(landed ? "lesson.again" : "table.roll")}
      </PanelButton>
    );
  }

  return (
    <>
      <Board {...board} names={names} />
      <div class="panel">
        {prompt()}
        <div class="buttons">
          {!(done && leave === next) && <PanelButton onClick={leave.run}>{leave.label}</PanelButton>}
          {mainButton()}
        </div>
        <div class="toast">
          <Trouble>{trouble}</Trouble>
        </div>
      </div>
    </>
  );
}
