import { useEffect, useState } from "preact/hooks";
import { host } from "../../data/api/host";
import type { NewRematch, Table } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { navigateLater } from "../../data/storage/historyState";
import { rivalIn } from "../../data/storage/match";
import { heldMatch } from "../../data/storage/matches";
import { keepForPlayers } from "../../data/storage/seated";
import { isJoining } from "../../shared/invite/JoinForm";
import { NextPlayers } from "../../shared/invite/NextPlayers";
import { ask } from "../../shared/invite/SeatQuestions";
import { goToRematch, hasLeft, hasLineup, withoutLeavers } from "../../shared/table/rematch";
import { allOf, t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm } from "../../ui/shell/Dialog";
import { hasEarlyOut } from "./standings";
import type { Game } from "./useGame";

const hasReroll = ({ start }: Table) => readPosition(start).options.includes("reroll");

/** The choices after a finished game: play again, change the players, or leave the table. */
export function useRematch(game: Game) {
  const { table, token, names } = game;
  const [changing, setChanging] = useState(false);
  const [asking, setAsking] = useState(false);
  const leaving = hasLeft(game);
  const removed = game.unseated?.left === false;

  // A rematch that begins while the result is up takes this browser along. One that began before is only offered.
  const [begunBefore] = useState(table.rematch);
  useEffect(() => {
    if (!table.rematch || begunBefore || leaving || removed || isJoining(table.id)) return;
    if (changing) ask(table.rematch, { about: "overtaken" });
    goToRematch(game, table.rematch);
  }, [table.rematch]);

  const askFor = (wanted?: NewRematch, seated?: (string | undefined)[]) =>
    game.task.run(async () => {
      const go = navigateLater();
      const next = await host.rematch(table.id, token, wanted);
      if (wanted?.reroll && !hasReroll(next)) ask(next.id, { about: "overtaken", reroll: true });
      else if (wanted?.seats && game.me.host && !hasLineup(next, table, wanted)) ask(next.id, { about: "overtaken" });
      await goToRematch(game, next.id, go);
      if (token && wanted && seated && hasLineup(next, table, wanted))
        await keepForPlayers(next, token, heldMatch(next.id) ?? {}, seated);
    });
  const goOn = () => (table.rematch ? goToRematch(game, table.rematch) : askFor(withoutLeavers(table)));
  const leavers = table.seats.filter((it) => it.leaving).map(({ seat }) => names(seat));
  const mayJoin = leavers.length > 0 && !game.me.host && (leaving || !token) && !removed;
  // A match against a rival keeps its rules, on which its stars depend.
  const mayChangeRules = game.me.host && !table.rematch && !(table.match && rivalIn(table.seats));

  return {
    secondChances: mayChangeRules && !hasReroll(table) && hasEarlyOut(table) && (
      <button type="button" class="second-chances" onClick={() => askFor({ ...withoutLeavers(table), reroll: true })}>
        {t("result.reroll")}
        <small>{t("result.reroll.detail")}</small>
      </button>
    ),
    goOn: ((token && !leaving) || table.rematch) && goOn,
    /** Who won't be in the next game. */
    news: leaving
      ? t("result.left")
      : game.unseated
        ? t(removed ? "problem.bad_token" : "table.youLeft")
        : leavers.length > 0 && t("result.leavers", { names: allOf(leavers), count: leavers.length }),
    seatsButton:
      !table.rematch &&
      (mayJoin ? (
        <PanelButton onClick={() => ask(table.id, { about: "join" })}>{t("lobby.join")}</PanelButton>
      ) : (
        token && (
          <PanelButton onClick={game.me.host ? () => setChanging(true) : () => setAsking(true)}>
            {t(game.me.host ? "next.button" : "roster.leave")}
          </PanelButton>
        )
      )),
    dialogs: (
      <>
        {asking && (
          <Confirm
            title={t("roster.leave.title")}
            detail={t("result.leave.detail")}
            yes={t("roster.leave")}
            onYes={() => game.act({ action: "leave" })}
            onClose={() => setAsking(false)}
          />
        )}
        {changing && (
          <NextPlayers
            table={table}
            names={names}
            onStart={(seats, seated) => {
              setChanging(false);
              askFor({ seats }, seated);
            }}
            onClose={() => setChanging(false)}
          />
        )}
      </>
    ),
  };
}
