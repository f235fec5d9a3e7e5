import { useEffect, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import { askRematch, recordUrl } from "../api/tables";
import { SeatMark } from "../board/Cube";
import { Prompt } from "../board/Prompt";
import { NextPlayers } from "../friends/NextPlayers";
import { t } from "../language";
import { PanelButton, PatientButton } from "../shell/buttons";
import { keepToken, keptGame } from "../stored/games";
import { describeTurn } from "../table/words";
import type { Game } from "./useGame";

export const resultOf = ({ table, who }: Game) =>
  table.winner ? t("result.winner", who(table.winner)) : t("result.limit");

export function RecordLink({ id }: { id: string }) {
  return (
    <a class="button" href={recordUrl(id)} download={`${id}.omba`}>
      {t("result.record")}
    </a>
  );
}

export function ResultPanel({ game }: { game: Game }) {
  const { table, token, last, names } = game;

  const [changing, setChanging] = useState(false);

  function goTo(id: string) {
    if (token && !keptGame(id)) keepToken(id, token);
    navigate(`/table/${id}`);
  }

  // A rematch that begins while the result is up takes this browser along. One that began before is only offered.
  const [begunBefore] = useState(table.rematch);
  useEffect(() => {
    if (table.rematch && !begunBefore && !leaving) goTo(table.rematch);
  }, [table.rematch]);

  const rematch = () =>
    table.rematch ? goTo(table.rematch) : game.task.run(async () => goTo((await askRematch(table.id, token)).id));
  const leaving = table.seats.some(({ seat, leaving }) => leaving && game.isMine(seat));

  const score = (
    <ul class="score" aria-label={t("result.score")}>
      {table.seats.map(({ seat, wins }) => (
        <li key={seat}>
          <SeatMark seat={seat} />
          <span class="unseen">{names(seat)}</span> {wins}
        </li>
      ))}
    </ul>
  );
  return (
    <>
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
        detail={last && table.winner && describeTurn(last, game.who(last.seat))}
        aside={
          token &&
          !table.rematch && (
            <PanelButton
              onClick={game.me.host ? () => setChanging(true) : !leaving && (() => game.act({ action: "leave" }))}
            >
              {t(game.me.host ? "next.button" : "roster.leave")}
            </PanelButton>
          )
        }
        footer={
          <>
            <span>{t("result.series", { games: table.game })}</span>
            {score}
          </>
        }
      />
      <div class="buttons">
        <Link class="button" href={`/review/${table.id}`}>
          {t("review.button")}
        </Link>
        <RecordLink id={table.id} />
        {((token && !leaving) || table.rematch) && (
          <PatientButton onClick={rematch}>{t(table.rematch ? "result.nextGame" : "result.rematch")}</PatientButton>
        )}
      </div>
      {changing && (
        <NextPlayers
          table={table}
          names={names}
          onStart={(seats) => {
            setChanging(false);
            game.task.run(async () => goTo((await askRematch(table.id, token, { seats })).id));
          }}
          onClose={() => setChanging(false)}
        />
      )}
    </>
  );
}
