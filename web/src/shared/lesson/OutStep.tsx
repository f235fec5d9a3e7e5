import { readPosition } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { throwDie } from "../../ui/board/BigDie";
import { Board } from "../../ui/board/Board";
import { Die } from "../../ui/board/Die";
import { reachInWords } from "../../ui/board/reach";
import { useReach } from "../../ui/board/useReach";
import { t, withSquareNames } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confetti } from "../../ui/shell/Confetti";
import { cue } from "../../ui/shell/sound";
import { LessonDie, NextButton, names, Panel, Pip } from "./parts";
import type { LessonStep } from "./steps";

interface Props {
  step: LessonStep;
  finish: { label: string; run(): void };
}

/** Pip's roll has no move, so the learner wins. */
export function OutStep({ step: { outlook, roll }, finish }: Props) {
  const [stage, setStage] = useHistoryState<"myTurn" | "out" | "won">("ending", "myTurn");
  const reach = useReach(stage === "out" ? outlook : undefined);
  const won = stage === "won";

  function rollDie() {
    throwDie();
    cue("out", 500);
    setStage("out");
  }

  function win() {
    cue("victory");
    setStage("won");
  }

  return (
    <>
      <Pip
        says={t(`lesson.${stage}`)}
        shows={reach && withSquareNames(() => outlook.reach.map(reachInWords).join(" "))}
        mood={reach ? "startled" : won ? "glad" : "calm"}
        safe={stage === "myTurn" ? outlook.safe_faces.N : undefined}
      />
      <Board position={readPosition((won && outlook.after_out) || outlook.position)} names={names} {...reach} />
      <Panel>
        {stage === "myTurn" && <LessonDie onRoll={rollDie} />}
        {reach && (
          <span class="lesson-die">
            <Die face={roll} struck />
          </span>
        )}
        {reach && <NextButton onClick={win} />}
        {won && (
          <PanelButton main onClick={finish.run}>
            {finish.label}
          </PanelButton>
        )}
      </Panel>
      {won && <Confetti />}
    </>
  );
}
