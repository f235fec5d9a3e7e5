import type { RankedMove } from "../../data/api/types";
import { percent, t } from "../../ui/language";
import "./coach.css";

interface Props {
  moves: RankedMove[];
  /** The move that was played, and whether to count it a mistake. */
  played?: { move: string; mistake: boolean };
  /** With this, each move is a button. */
  onPick?(move: string): void;
  onPoint?(move: string | undefined): void;
}

/** The moves of a roll, best first, each with the mover's chance of winning after it. */
export function Ranking({ moves, played, onPick, onPoint }: Props) {
  const Row = onPick ? "button" : "div";
  return (
    <ol class="ranking" aria-label={t("chance.ranking")}>
      {moves.map(({ move, chance }) => {
        const wasPlayed = move === played?.move;
        const best = chance === moves[0]?.chance;
        const point = () => onPoint?.(move);
        const leave = () => onPoint?.(undefined);
        return (
          <li key={move}>
            <Row
              onClick={onPick && (() => onPick(move))}
              // A list that appears under a resting pointer is entered too, and nobody has pointed then.
              onPointerMove={point}
              onFocus={point}
              onPointerLeave={leave}
              onBlur={leave}
            >
              <b>{move}</b>
              <span class={`bar ${wasPlayed && played.mistake ? "mistake" : ""}`}>
                <i style={{ width: `${100 * chance}%` }} />
              </span>
              <span>{percent(chance, 1)}</span>
              <small>{wasPlayed ? t("chance.played") : best ? t("chance.best") : ""}</small>
            </Row>
          </li>
        );
      })}
    </ol>
  );
}
