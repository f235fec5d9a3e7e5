import { useEffect } from "preact/hooks";
import { FACES, readPosition, spotOf } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { Board } from "../../ui/board/Board";
import { Die } from "../../ui/board/Die";
import { useReach } from "../../ui/board/useReach";
import { whereTo } from "../../ui/board/words";
import { t, withSquareNames } from "../../ui/language";
import { moveFocusTo } from "../../ui/shell/keyboard";
import { NextButton, names, Panel, Pip, Pointer, useIdle } from "./parts";
import type { LessonStep } from "./steps";

/** A tap on each of the learner's faces shows its moves, or that it has none. She has one free cube. */
export function FacesStep({ step: { outlook }, next }: { step: LessonStep; next(): void }) {
  const [face, setFace] = useHistoryState("face", 0);
  const hesitates = useIdle(`${face}`);
  const safe = outlook.safe_faces.S ?? [];
  const moves = outlook.moves.filter(({ roll }) => roll === face);
  const chosen = spotOf(outlook.reach[0]?.origin ?? null);
  const fits = moves.length > 0;
  const reach = useReach(face && !fits ? outlook : undefined);
  useEffect(() => moveFocusTo(".lesson-faces button"), []);
  return (
    <>
      <Pip
        says={t(fits ? "lesson.right" : face ? "lesson.noMove" : "lesson.faces")}
        shows={fits ? withSquareNames(() => whereTo(chosen, moves)) : undefined}
        mood={face && !fits ? "calm" : "glad"}
      />
      <Board
        position={readPosition(outlook.position)}
        names={names}
        chosen={chosen}
        lit={moves.map(({ end }) => end)}
        path={moves[0]}
        {...reach}
      />
      <Panel>
        <div class="lesson-faces">
          {FACES.map((it) => (
            <button
              key={it}
              type="button"
              aria-label={t("lesson.face", { face: it, safe: safe.includes(it) })}
              aria-pressed={it === face}
              data-repeats
              onClick={() => setFace(it)}
            >
              <Die face={it} struck={!safe.includes(it)} />
              {hesitates && !fits && it === safe[0] && <Pointer />}
            </button>
          ))}
        </div>
        <NextButton onClick={fits && next} />
      </Panel>
    </>
  );
}
