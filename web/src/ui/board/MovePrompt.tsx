import type { SafeFaces } from "../../data/api/types";
import { type Position, reserveOf } from "../../data/position";
import { t } from "../language";
import { PanelButton } from "../shell/buttons";
import { BigDie } from "./BigDie";
import { SeatMark } from "./Cube";
import { gestures } from "./gestures";
import { Prompt, safeFacesLine } from "./Prompt";
import type { Choice } from "./useChoice";
import { moveName, sumOf, type Words } from "./words";

interface Props {
  position: Position;
  choice: Choice;
  /** `false` where the seats show them. */
  safe: SafeFaces | undefined | false;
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
      tone={why ? "warning" : "active"}
      figure={words !== advice && <BigDie face={roll} />}
      aside={<Reserve position={position} choice={choice} />}
      footer={
        safe !== false &&
        safeFacesLine(t(safeAfter ? "faces.after" : "faces.now"), (safeAfter ?? safe)?.[position.turn])
      }
    />
  );
}

function Reserve({ position, choice }: Pick<Props, "position" | "choice">) {
  const count = reserveOf(position, position.turn);
  if (!count) return null;
  const movable = choice.movable.includes("reserve");
  return (
    <button
      type="button"
      class={`reserve ${movable ? "movable" : ""}`}
      aria-pressed={choice.chosen === "reserve"}
      {...gestures("reserve", choice)}
    >
      <SeatMark seat={position.turn} />
      {t("move.reserve", { count })}
      {movable && <span class="unseen">{t("board.movable")}</span>}
    </button>
  );
}

export function MoveButton({ choice }: { choice: Choice }) {
  const { shown, chosen, play } = choice;
  return (
    <PanelButton main="choosing" onClick={shown && (() => play(shown))}>
      {shown ? t("move.confirm", { end: shown.end }) : t(chosen ? "move.pickEnd" : "move.pickCube")}
    </PanelButton>
  );
}
