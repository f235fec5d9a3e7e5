import { useOutlook } from "../../../data/api/outlook";
import type { ReviewedTurn, Seat } from "../../../data/api/types";
import { readPosition } from "../../../data/position";
import { useHistoryState } from "../../../data/storage/historyState";
import { because } from "../../../shared/coach/reasons";
import { useShownMove } from "../../../shared/coach/useShownMove";
import { moveOf } from "../../../shared/table/words";
import { Board } from "../../../ui/board/Board";
import { seatOption } from "../../../ui/board/Cube";
import { Die } from "../../../ui/board/Die";
import { Prompt } from "../../../ui/board/Prompt";
import { t } from "../../../ui/language";
import { PanelButton } from "../../../ui/shell/buttons";
import { OneOf } from "../../../ui/shell/fields";
import { Screen } from "../../../ui/shell/Screen";
import { useAnnouncement } from "../../../ui/shell/useAnnouncement";
import { Solving } from "../puzzles/Solving";
import type { Reviewing } from "./ReviewScreen";

const stake = ({ moves }: ReviewedTurn) => (moves[0]?.chance ?? 0) - (moves.at(-1)?.chance ?? 0);

/** The finest move, or else the best move played where most was at stake. */
function bestTurn({ record, turns, summary, seat }: Reviewing): number | undefined {
  const right = turns.filter((it, at) => {
    const played = record.turns[at];
    return it.seat === seat && played && !played.stand_in && !it.helped && moveOf(played) === it.best && stake(it) > 0;
  });
  const [weightiest] = right.sort((a, b) => stake(b) - stake(a));
  return (
    summary && (summary.seats.find((it) => it.seat === seat)?.best_turn ?? (weightiest && turns.indexOf(weightiest)))
  );
}

const positionBefore = ({ record }: Reviewing, index: number) => record.turns[index - 1]?.position ?? record.start;

/** The review without figures: a seat's best move, and then its costliest mistake to try again. */
export function Highlights(review: Reviewing) {
  const { record, turns, summary, seats, seat, names, you, back, leave } = review;
  const [praised, setPraised] = useHistoryState<Seat | undefined>("praised", undefined);
  const best = bestTurn(review);
  const worst = summary?.mistakes.find((index) => turns[index]?.seat === seat) ?? -1;
  const [mistake, roll] = [turns[worst], record.turns[worst]?.roll];
  const trying = mistake && roll && (praised === seat || best === undefined);
  const way = { label: back.label, run: leave };
  return (
    <Screen layout="stage" title={t("review.button")}>
      <div class="above bare spread highlights">
        <h1 class="modest">{you ? t("review.button") : names(seat)}</h1>
        {review.figuresButton}
        {!you && (
          <OneOf<Seat>
            label={t("review.seat", { name: names(seat) })}
            options={seats}
            value={seat}
            name={(it) => seatOption(it, names(it))}
            onChange={review.setSeat}
          />
        )}
      </div>
      {trying ? (
        <Solving
          key={worst}
          puzzle={{ ...mistake, position: positionBefore(review, worst), roll, answers: Object.keys(mistake.answers) }}
          reasonsFor={mistake.answers}
          title={t("review.mistake")}
          names={names}
          onward={way}
        />
      ) : (
        <BestMove
          review={review}
          index={best}
          onward={mistake ? { label: t("review.toMistake"), run: () => setPraised(seat) } : way}
        />
      )}
    </Screen>
  );
}

interface BestMoveProps {
  review: Reviewing;
  /** Without one, the board shows how the game ended. */
  index: number | undefined;
  onward: { label: string; run(): void };
}

function BestMove({ review, index = -1, onward }: BestMoveProps) {
  const { record, turns, summary, seat, names, you } = review;
  const [turn, reviewed, before] = [record.turns[index], turns[index], positionBefore(review, index)];
  const move = useOutlook(before)?.moves.find((it) => turn && it.roll === turn.roll && it.move === moveOf(turn));
  const { board, replay } = useShownMove(move && { before, after: move.position, move });
  const title = turn
    ? t("end.best", { name: names(seat), you: seat === you })
    : t(summary ? "review.noMistakes" : "chance.thinking");
  const reasons = reviewed?.best === move?.move ? reviewed?.reasons.slice(0, 1) : undefined;
  const detail = turn && because(reasons ?? [], names);
  useAnnouncement(summary && `${title} ${detail ?? ""}`);
  const still = turn ? before : positionBefore(review, record.turns.length);
  return (
    <>
      <Board position={readPosition(still)} {...board} viewer={seat} seated={review.seats} names={names} />
      <div class="panel">
        <Prompt
          tone={turn && "active"}
          figure={turn?.roll && <Die face={turn.roll} />}
          title={turn ? `★ ${title}` : title}
          detail={
            summary ? (
              detail
            ) : (
              <progress aria-label={t("review.button")} max={record.turns.length} value={turns.length} />
            )
          }
        />
        <div class="buttons">
          {turn && <PanelButton onClick={replay}>{t("review.replay")}</PanelButton>}
          <PanelButton main onClick={summary && onward.run}>
            {summary ? onward.label : "…"}
          </PanelButton>
        </div>
      </div>
    </>
  );
}
