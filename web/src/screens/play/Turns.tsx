import { useEffect, useRef } from "preact/hooks";
import { isSimple } from "../../data/storage/values/settings";
import { describeTurn, moveOf } from "../../shared/table/words";
import { SeatMark } from "../../ui/board/Cube";
import { Die } from "../../ui/board/Die";
import { sumOf } from "../../ui/board/words";
import { t, withSquareNames } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { PanelButton } from "../../ui/shell/buttons";
import type { Game } from "./useGame";

/** The turns shown so far. Choosing one puts its position on the board. */
export function TurnList({ game }: { game: Game }) {
  const { turns, count, browse, browsing, who } = game;
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [count]);
  return (
    <section ref={list} class="card turn-list" aria-label={t("turns.title")}>
      {!turns.length && <p class="soft">{t("turns.none")}</p>}
      <ol>
        {turns.map((turn, index) => (
          <li key={index}>
            <button
              type="button"
              aria-current={index + 1 === count}
              tabIndex={index + 1 === Math.max(count, 1) ? 0 : -1}
              onClick={() => browse(browsing || index + 1 < turns.length ? index + 1 : undefined)}
            >
              <small>{index + 1}</small>
              <SeatMark seat={turn.seat} />
              {turn.roll && <Die face={turn.roll} struck={!turn.route.length} />}
              <span aria-hidden="true">{turn.route.length ? (isSimple() ? sumOf : moveOf)(turn) : t("seat.out")}</span>
              {turn.stand_in && <small aria-hidden="true">{t("standIn.mark")}</small>}
              <span class="unseen">{withSquareNames(() => describeTurn(turn, who(turn.seat)))}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Takes the place of the play panel while the player looks at the past, so no move can be made. */
export function BrowsePanel({ game }: { game: Game }) {
  const { count, turns, browse, who } = game;
  function show(next: number) {
    const turn = turns[next - 1];
    browse(next);
    announce(() => (turn ? `${next}. ${describeTurn(turn, who(turn.seat))}` : t("turns.start")));
  }
  return (
    <>
      <TurnList game={game} />
      <div class="buttons browse">
        <PanelButton repeats label={t("turns.earlier")} onClick={count > 0 && (() => show(count - 1))}>
          ‹
        </PanelButton>
        <PanelButton repeats label={t("turns.later")} onClick={count < turns.length && (() => show(count + 1))}>
          ›
        </PanelButton>
        <PanelButton main onClick={() => browse(undefined)}>
          {t("turns.back")}
        </PanelButton>
      </div>
    </>
  );
}
