import { useState } from "preact/hooks";
import { FACES } from "../../data/position";
import { Die } from "../../ui/board/Die";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import type { Game } from "./useGame";

export function RealDie({ onFace }: { onFace(face: number): void }) {
  return (
    <fieldset class="real-die" aria-label={t("table.enterFace")}>
      {FACES.map((face) => (
        <button key={face} type="button" aria-label={`${face}`} onClick={() => onFace(face)}>
          <Die face={face} />
        </button>
      ))}
    </fieldset>
  );
}

/** Puts right the face that was last entered, while that can be done. The `small` one is for the header. */
export function CorrectFace({ game, small }: { game: Game; small?: boolean }) {
  const [asking, setAsking] = useState(false);
  const entered = game.table.entered_face;
  if (!entered || !game.me.seats.length) return null;

  function correct(face: number) {
    setAsking(false);
    if (face !== entered) game.act({ action: "correct", face });
  }

  const label = t("correct.button");
  return (
    <>
      {small ? (
        <button type="button" class="quiet correct" aria-label={label} title={label} onClick={() => setAsking(true)}>
          <Die face={entered} />✎
        </button>
      ) : (
        <button type="button" onClick={() => setAsking(true)}>
          {label}
        </button>
      )}
      {asking && (
        <Dialog title={label} onClose={() => setAsking(false)}>
          <p>{t("correct.detail", { face: entered })}</p>
          <RealDie onFace={correct} />
        </Dialog>
      )}
    </>
  );
}
