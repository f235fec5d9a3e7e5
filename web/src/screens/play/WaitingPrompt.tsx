import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { TableSeat } from "../../data/api/types";
import { isSimple } from "../../data/storage/values/settings";
import { levelName } from "../../shared/table/names";
import { isSlow } from "../../shared/table/slow";
import { abridged, Prompt } from "../../ui/board/Prompt";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { PanelButton } from "../../ui/shell/buttons";
import { awaitsPerson, waitWords } from "./slowTable";
import type { Game } from "./useGame";
import { useWarmingUp } from "./useWarmingUp";

interface Props {
  game: Game;
  onSeats(): void;
  figure: ComponentChildren;
}

const isLost = ({ kind, present }: TableSeat) => kind === "guest" && !present;

/** Says whom the table is waiting for. Where that is a lost phone, both the host and its owner are shown the way back. */
export function WaitingPrompt({ game, onSeats, figure }: Props) {
  const { table, me, position, roll } = game;
  const mover = game.who(position.turn);
  const sitter = table.seats.find(({ seat }) => seat === position.turn) as TableSeat;
  const slow = isSlow(game);
  const warming = useWarmingUp(table.id, sitter.level);
  useEffect(() => {
    if (warming) announce(() => t("table.warmingUp", mover));
  }, [warming]);

  /** What there is to say besides whose turn it is. */
  function news() {
    if (warming) return t("table.warmingUp", mover);
    if (game.unseated) return t(game.unseated.left ? "table.youLeft" : "problem.bad_token");
    if (!me.host && !me.seats.length && !table.event)
      return t(table.seats.some(isLost) ? "table.askHost" : "table.full");
    if (sitter.stand_in) return t("standIn.playing", { ...mover, bot: levelName(sitter.level ?? "") });
    return sitter.present ? undefined : t(slow ? "table.later" : "table.away", mover);
  }

  return (
    <Prompt
      figure={figure}
      title={roll ? t("turn.rolled", { ...mover, roll }) : t("turn.of", mover)}
      detail={abridged(news) ?? t("table.waitingFor", mover)}
      brief={awaitsPerson(game) || !news()}
      note={abridged(() => waitWords(game))}
      aside={
        me.host &&
        !table.event &&
        !slow &&
        !(isSimple() && game.mayStandIn) &&
        isLost(sitter) && <PanelButton onClick={onSeats}>{t("roster.title")}</PanelButton>
      }
    />
  );
}
