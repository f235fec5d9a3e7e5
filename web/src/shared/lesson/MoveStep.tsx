import { useEffect, useState } from "preact/hooks";
import type { LegalMove, Outlook } from "../../data/api/types";
import { type Spot, spotOf } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { durationOf } from "../../data/storage/values/settings";
import { throwDie } from "../../ui/board/BigDie";
import { Board } from "../../ui/board/Board";
import { useExercise } from "../../ui/board/useExercise";
import { moveName, spentOn, sumOf } from "../../ui/board/words";
import { t, withSquareNames } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { cue } from "../../ui/shell/sound";
import { LessonDie, NextButton, names, Panel, Pip, useIdle } from "./parts";
import type { LessonStep } from "./steps";

const SWEEP_MS = 900;

interface Props {
  step: LessonStep;
  name: Exclude<LessonStep["name"], "faces" | "out">;
  next(): void;
}

/** A step in which the learner moves. Pip answers a wrong move with a move of his own. */
export function MoveStep({ step: { outlook, roll, answers, replies }, name, next }: Props) {
  const [greeted, setGreeted] = useHistoryState("greeted", false);
  const rolled = greeted || name !== "enter";
  const traps = name === "climb" || name === "trap";
  const [afterWrong, setAfterWrong] = useState<Outlook>();
  const reply = afterWrong?.moves[0];
  const face = reply?.roll ?? (rolled && roll ? roll : undefined);
  const exercise = useExercise((afterWrong ?? outlook).position, face, ({ move }) => {
    if (reply || answers.includes(move)) cue(reply || traps ? "trap" : "yours");
  });
  const { landed } = exercise;
  const { path, travelled = 0 } = exercise.board;
  const choice = reply ? undefined : exercise.choice;
  const done = landed && !reply && answers.includes(landed.move);

  useEffect(() => {
    if (!landed || reply || done) return;
    throwDie();
    setAfterWrong(replies[landed.move]);
  }, [landed]);

  useEffect(() => {
    if (!reply) return;
    const timer = setTimeout(() => exercise.play(reply), durationOf("rolled"));
    return () => clearTimeout(timer);
  }, [reply]);

  const answer = outlook.moves.findLast(({ move }) => answers.includes(move)) as LegalMove;
  const hesitates = useIdle(`${Boolean(choice)} ${choice?.chosen} ${choice?.tapped?.move}`);
  const sweep = useSweep(name === "drag" && choice && !choice.chosen ? answer : undefined);

  function hand(): Spot | undefined {
    if (!choice || !hesitates) return sweep;
    const right = choice.moves.filter(({ move }) => answers.includes(move));
    const meant = right.find(({ move }) => move === choice.tapped?.move);
    const begun = meant ?? right.find(({ origin }) => spotOf(origin) === choice.chosen);
    return sweep ?? begun?.end ?? spotOf(answer.origin);
  }

  function says() {
    if (!rolled) return t("lesson.hello");
    if (reply) return t("lesson.wrong");
    if (done) return t(name === "climb" ? "lesson.trapped" : "lesson.right");
    if (choice?.why) return t("lesson.noMove");
    return t(name === "enter" && choice?.tapped ? "lesson.confirm" : `lesson.${name}`);
  }

  function shows() {
    if (landed && (done || reply)) return withSquareNames(() => `${moveName(landed)}. ${sumOf(landed)}`);
    return face && !reply ? t("move.spend", { roll: face }) : undefined;
  }

  function rollDie() {
    throwDie();
    setGreeted(true);
  }

  const caught = landed && (reply || (done && traps));
  return (
    <>
      <Pip
        says={says()}
        shows={shows()}
        mood={reply || choice?.why ? "calm" : caught ? "startled" : "glad"}
        safe={name === "trap" && !reply ? ((done && landed.safe_faces) || outlook.safe_faces).N : undefined}
      />
      <Board
        {...exercise.board}
        choice={choice}
        names={names}
        hand={hand()}
        trap={caught ? { seats: [reply ? "S" : "N"], tight: false } : undefined}
      />
      <Panel>
        <LessonDie face={face} spent={path && spentOn(path, travelled)} onRoll={!rolled && rollDie} />
        {done && <NextButton onClick={next} />}
        {reply && landed && (
          <PanelButton main onClick={() => setAfterWrong(undefined)}>
            {t("lesson.again")}
          </PanelButton>
        )}
      </Panel>
    </>
  );
}

/** The two ends of a move in turn, three times over, for a hand that shows how to drag. */
function useSweep(move: LegalMove | undefined): Spot | undefined {
  const [count, setCount] = useState(0);
  const sweeping = count < 6 ? move : undefined;
  useEffect(() => {
    if (!sweeping) return;
    const timer = setTimeout(() => setCount(count + 1), SWEEP_MS);
    return () => clearTimeout(timer);
  }, [sweeping, count]);
  return sweeping && (count % 2 ? sweeping.end : spotOf(sweeping.origin));
}
