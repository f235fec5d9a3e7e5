import type { SafeFaces } from "../../data/api/types";
import type { Position } from "../../data/position";
import { t } from "../language";
import { PanelButton } from "../shell/buttons";
import { BigDie } from "./BigDie";
import { Prompt, safeFacesLine } from "./Prompt";
import type { Choice } from "./useChoice";
import { moveName, sumOf, type Words } from "./words";

interface Props {
  position: Position;
  choice: Choice;
  safe: SafeFaces | undefined;
  /** What to say until the player has done something that needs an answer. */
  opening?: Partial<Words>;
  /** Takes the place of the sum, for a move that a hint has shown. */
  advice?: Words;
}

/** Guides a player from their roll to a move. */
export function MovePrompt({ position, choice, safe, opening, advice }: Props) {
  const { roll, shown, why, chosen, safeAfter } = choice;
  const words = why ??
    advice ??
    (shown && { title: moveName(shown), detail: sumOf(shown) }) ?? {
      title: t("move.spend", { roll }),
      detail: t(chosen ? "move.chooseEnd" : "move.chooseCube"),
      ...opening,
    };
  return (
    <Prompt
      {...words}
      brief={words !== advice && Boolean(why ?? shown ?? !opening?.detail)}
      tone={why ? "warning" : "active"}
      figure={words !== advice && <BigDie face={roll} />}
      footer={safeFacesLine(t(safeAfter ? "faces.after" : "faces.now"), (safeAfter ?? safe)?.[position.turn])}
    />
  );
}

/** The main button during a choice: it plays the move that is shown. */
export const moveStep = ({ shown, ends, play }: Choice) => ({
  label: shown ? t("move.confirm", { end: shown.end }) : t(ends.length ? "move.pickEnd" : "move.pickCube"),
  run: shown && (() => play(shown)),
});

export function MoveButton({ choice }: { choice: Choice }) {
  const { label, run } = moveStep(choice);
  return (
    <PanelButton main="choosing" onClick={run}>
      {label}
    </PanelButton>
  );
}
