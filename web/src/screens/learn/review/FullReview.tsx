import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Link } from "wouter-preact";
import type { PlayedTurn, Seat, SeatReview } from "../../../data/api/types";
import { useHistoryState } from "../../../data/storage/historyState";
import { useFullView } from "../../../data/storage/values/settings";
import { analysisPath } from "../../../shared/coach/analysisPath";
import { ChanceList } from "../../../shared/coach/ChanceList";
import { moveOf } from "../../../shared/table/words";
import { showBoard } from "../../../ui/board/Board";
import { seatOption } from "../../../ui/board/Cube";
import { percent, signedPercent, t } from "../../../ui/language";
import { announce } from "../../../ui/shell/Announcer";
import { PanelButton } from "../../../ui/shell/buttons";
import { OneOf } from "../../../ui/shell/fields";
import { Screen } from "../../../ui/shell/Screen";
import { Chart } from "./Chart";
import type { Reviewing } from "./ReviewScreen";
import { isShown, SeatTotals } from "./SeatTotals";
import { TurnStudy } from "./TurnStudy";

/** The review with its figures: a chart, every turn, and each seat's totals. */
export function FullReview(review: Reviewing) {
  useFullView();
  const { record, names, levels, you, back, turns, summary, seats, seat, setSeat } = review;
  const [picked, pick] = useHistoryState<number | undefined>("turn", undefined);
  const who = (it: Seat) => ({ name: names(it), you: it === you });

  const account = summary?.seats.find((it) => it.seat === seat);
  const headline = account && t(`headline.${account.headline}`, who(seat));
  useEffect(() => {
    if (headline) announce(headline);
  }, [headline]);

  const mistakes = summary?.mistakes.filter((index) => turns[index]?.seat === seat) ?? [];
  const helped = turns.flatMap((it, at) => (it.seat === seat && it.helped ? [at] : []));
  const cost = (at: number) => signedPercent(-((turns[at]?.first_choice ?? turns[at])?.loss ?? 0));
  const finest = account?.best_turn ?? undefined;
  const index = picked ?? mistakes[0] ?? finest ?? 0;
  // A review that is worked out again must not start from its first turn.
  if (summary) pick(index);
  const turn = record.turns[index] as PlayedTurn;
  const position = record.turns[index - 1]?.position ?? record.start;
  const nextMistake = mistakes[(mistakes.indexOf(index) + 1) % mistakes.length];

  function study(next: number) {
    pick(next);
    showBoard();
  }

  function leave(event: Event) {
    event.preventDefault();
    review.leave();
  }

  const turnButton = (at: number, remark: ComponentChildren) => (
    <button key={at} type="button" class="spread" aria-current={at === index} onClick={() => study(at)}>
      <span>
        {t("review.turn", {
          number: at + 1,
          move: turns[at]?.first_choice?.move ?? moveOf(record.turns[at] as PlayedTurn),
        })}
      </span>
      {remark}
    </button>
  );

  return (
    <Screen
      layout="study"
      title={t("review.button")}
      nav={
        <Link href={back.path} onClick={leave}>
          {t("nav.back")}
        </Link>
      }
    >
      <section class="above card column verdict">
        <div class="column headline">
          <h1>{headline ?? t("review.progress", { done: turns.length, count: record.turns.length })}</h1>
          {account && <Credit account={account} helped={helped.length} />}
          {!account && <progress aria-label={t("review.button")} max={record.turns.length} value={turns.length} />}
        </div>
        <div class="column course">
          <p class="soft">{account && balance(account, summary?.exact)}</p>
          <Chart
            seats={[seat, ...seats.filter((it) => it !== seat)]}
            turns={turns}
            played={record.turns}
            selected={index}
            onSelect={summary && pick}
          />
          <ChanceList seats={seats} levels={levels} names={names} chances={turns[index]?.after} />
        </div>
      </section>

      <TurnStudy
        number={index + 1}
        reviewed={turns[index]}
        who={who(turn.seat)}
        viewer={you ?? "S"}
        seated={seats}
        position={position}
        turn={turn}
        names={names}
      >
        <div class="buttons stepping">
          <PanelButton repeats label={t("turns.earlier")} onClick={index > 0 && (() => pick(index - 1))}>
            ‹
          </PanelButton>
          <PanelButton
            repeats
            label={t("turns.later")}
            onClick={index + 1 < record.turns.length && (() => pick(index + 1))}
          >
            ›
          </PanelButton>
          <PanelButton onClick={nextMistake !== undefined && nextMistake !== index && (() => pick(nextMistake))}>
            {t("review.nextMistake")}
          </PanelButton>
        </div>
      </TurnStudy>

      <div class={summary || review.refusal ? "more column" : "more column awaited"}>
        {summary && (
          <section class="card column">
            <h2>{t("review.mistakes")}</h2>
            <OneOf<Seat>
              label={t("review.seat", { name: names(seat) })}
              options={seats}
              value={seat}
              name={(it) => seatOption(it, names(it))}
              onChange={(it) => {
                setSeat(it);
                pick(undefined);
              }}
            />
            {finest !== undefined && turnButton(finest, <span>{t("review.finest")}</span>)}
            {mistakes.map((it) => turnButton(it, <span class="danger">{cost(it)}</span>))}
            {helped.map(
              (it) => !mistakes.includes(it) && turnButton(it, <span class="soft">{t("review.withHelp")}</span>),
            )}
            {!mistakes.length && !helped.length && <p>{t("review.noMistakes")}</p>}
            {!summary.exact && <small>{t("review.estimates")}</small>}
          </section>
        )}
        {summary && <SeatTotals summary={summary} names={names} />}
        <div class="buttons">
          <Link class="button" href={analysisPath(position, turn.roll)}>
            {t("analysis.open")}
          </Link>
          <Link class="button" href={back.path} onClick={leave}>
            {back.label}
          </Link>
        </div>
        {review.figuresButton}
      </div>
    </Screen>
  );
}

function Credit({ account, helped }: { account: SeatReview; helped: number }) {
  const { good_moves: good, real_decisions: count, stand_in_turns: away } = account;
  const said = [
    count && t("review.credit", { good, count }),
    away && t("review.stoodIn", { count: away }),
    helped && t("review.helpedTurns", { count: helped }),
  ];
  return said.some(Boolean) ? <p>{said.filter(Boolean).join(" ")}</p> : null;
}

function balance({ start, end, highest, lowest, shares }: SeatReview, exact = false): string {
  const won = end === 1;
  const course = t("review.balance", { exact, won, start: percent(start), peak: percent(won ? lowest : highest) });
  const causes = shares.filter(isShown).map(({ cause, share }) => `${t(`cause.${cause}`)} ${percent(share)}`);
  return causes.length ? `${course} ${t("review.shares", { causes: causes.join(", ") })}` : course;
}
