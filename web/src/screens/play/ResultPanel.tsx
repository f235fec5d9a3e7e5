import { useEffect, useState } from "preact/hooks";
import { host } from "../../data/api/host";
import { saveFile } from "../../data/files";
import { describeTurn, noWinner } from "../../shared/table/words";
import { SeatMark } from "../../ui/board/Cube";
import { Prompt } from "../../ui/board/Prompt";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confetti } from "../../ui/shell/Confetti";
import { Podium } from "./Podium";
import { ReviewLink } from "./ReviewLink";
import { isScored } from "./standings";
import type { Game } from "./useGame";
import { useRematch } from "./useRematch";

const BETWEEN_GAMES_MS = 3000;

export function resultOf({ table, who }: Game): string {
  if (!table.winner) return noWinner(table);
  return t(table.match && !table.match_winner ? "result.game" : "result.winner", who(table.winner));
}

export function RecordButton({ game: { table, task } }: { game: Game }) {
  const save = async () => saveFile(`${table.id}.omba`, new Blob([await host.record(table.id)]));
  return (
    <button type="button" onClick={() => task.run(save)}>
      {t("result.record")}
    </button>
  );
}

export function Score({ game }: { game: Game }) {
  const { table, names } = game;
  if (isScored(table)) return <Podium game={game} />;
  return (
    <ul class="score" aria-label={t("result.score")}>
      {table.seats.map(({ seat, wins }) => (
        <li key={seat}>
          <SeatMark seat={seat} />
          <span class="unseen">{names(seat)}</span> {wins}
        </li>
      ))}
    </ul>
  );
}

/** Goes on by itself after a moment, unless the player does anything at all. Says whether it still means to. */
function useFlow(goOn: (() => void) | undefined): boolean {
  const [flowing, setFlowing] = useState(Boolean(goOn));
  useEffect(() => {
    if (!flowing || !goOn) return;
    const timer = setTimeout(goOn, BETWEEN_GAMES_MS);
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown", "visibilitychange"])
      addEventListener(type, () => setFlowing(false), { signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [flowing]);
  return flowing;
}

/** The result beside the board, between the games of a match or a series. */
export function ResultPanel({ game }: { game: Game }) {
  const { table, last } = game;
  const { goOn, news, secondChances, seatsButton, dialogs } = useRematch(game);
  // Friends far away go on when one of them is ready, and a real die's last face may need correcting.
  const flows = table.match && game.justEnded && game.allHere && table.dice === "drawn" && !table.rematch;
  // Three or four get time to take up second chances.
  const flowing = useFlow((flows && !(secondChances && table.seats.length > 2) && goOn) || undefined);
  return (
    <>
      {!table.match && game.justEnded && table.winner && game.isMine(table.winner) && <Confetti />}
      <Prompt
        tone="active"
        figure={
          table.winner && (
            <span class="trophy">
              <SeatMark seat={table.winner} />
            </span>
          )
        }
        title={resultOf(game)}
        detail={news || (last && table.winner && describeTurn(last, game.who(last.seat)))}
        brief={!news && Boolean(last?.roll)}
        aside={!(table.match && game.allHere) && seatsButton}
        footer={
          <>
            <span>
              {table.match ? t("result.firstTo", { wins: table.match }) : t("result.series", { games: table.game })}
            </span>
            <Score game={game} />
          </>
        }
      />
      {secondChances}
      <div class={`buttons ${flowing ? "flowing" : ""}`} style={{ "--flow": `${BETWEEN_GAMES_MS}ms` }}>
        <ReviewLink game={game} />
        {!table.match && <RecordButton game={game} />}
        {goOn && (
          <PanelButton main onClick={goOn}>
            {t(table.rematch || table.match ? "result.nextGame" : "result.rematch")}
          </PanelButton>
        )}
      </div>
      {dialogs}
    </>
  );
}
