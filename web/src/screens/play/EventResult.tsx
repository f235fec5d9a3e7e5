import { navigate } from "wouter-preact/use-hash-location";
import { goToRematch } from "../../shared/table/rematch";
import { describeTurn } from "../../shared/table/words";
import { SeatMark } from "../../ui/board/Cube";
import { Prompt } from "../../ui/board/Prompt";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confetti } from "../../ui/shell/Confetti";
import { resultOf } from "./ResultPanel";
import { ReviewLink } from "./ReviewLink";
import type { Game } from "./useGame";

/** The result at an event's table. It leads to the pairing's next game, or else back to the event. */
export function EventResult({ game }: { game: Game }) {
  const { table, last } = game;
  const { winner } = table;
  // After a forfeit the pairing's other games are over too.
  const rematch = !table.forfeit && table.rematch;
  const goOn = () => (rematch ? goToRematch(game, rematch) : navigate(`/event/${table.event}`));
  return (
    <>
      {game.justEnded && winner && game.isMine(winner) && <Confetti />}
      <Prompt
        tone="active"
        figure={
          winner && (
            <span class="trophy">
              <SeatMark seat={winner} />
            </span>
          )
        }
        title={resultOf(game)}
        detail={
          table.forfeit ? t("event.forfeit") : last && winner ? describeTurn(last, game.who(last.seat)) : undefined
        }
      />
      <div class="buttons">
        <ReviewLink game={game} />
        <PanelButton main onClick={goOn}>
          {t(rematch ? "result.nextGame" : "event.back")}
        </PanelButton>
      </div>
    </>
  );
}
