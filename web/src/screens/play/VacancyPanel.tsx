import { useEffect } from "preact/hooks";
import { useGoingOn } from "../../shared/invite/useStandIn";
import type { Connection } from "../../shared/table/useTable";
import { Prompt } from "../../ui/board/Prompt";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { PanelButton } from "../../ui/shell/buttons";
import type { Game } from "./useGame";

/** Whether a player sees the board although a seat is open. A host who has freed one is shown the invitation. */
export function keepsBoard({ table, me }: Connection): boolean {
  const abandoned = table.seats.every(({ kind, left_by }) => kind !== "open" || left_by !== null);
  const begun = table.turns.length > 0 || table.roll !== null;
  return me.host ? abandoned : me.seats.length > 0 && (abandoned || begun);
}

/** Takes the place of the play panel while a seat is open: who left, and the ways to go on. */
export function VacancyPanel({ game, onSeats }: { game: Game; onSeats(): void }) {
  const open = game.table.seats.filter(({ kind }) => kind === "open");
  const leaver = open.find(({ left_by }) => left_by !== null);
  const title = leaver ? t("table.left", { name: leaver.left_by || seatLabel(leaver.seat) }) : t("table.vacant");
  const [goOn] = useGoingOn(game);
  useEffect(() => announce(title), [title]);
  return (
    <>
      <Prompt title={title} detail={t("lobby.waiting", { count: open.length })} />
      <div class="buttons">
        <PanelButton onClick={onSeats}>{t("roster.title")}</PanelButton>
        <PanelButton main onClick={goOn && (() => game.act(goOn))}>
          {t("table.goOn")}
        </PanelButton>
      </div>
    </>
  );
}
