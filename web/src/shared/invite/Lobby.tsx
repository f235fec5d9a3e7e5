import { useContext, useEffect } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { Screen } from "../../ui/shell/Screen";
import { NoticeParts } from "../notices/parts";
import type { Connection } from "../table/useTable";
import { JoinForm, type Joining } from "./JoinForm";
import { Roster } from "./Roster";
import { Share } from "./Share";

/** The table while a seat is open, before the game or in the middle of it. */
export function Lobby({ connection, joining, onLearn }: { connection: Connection; joining: Joining; onLearn(): void }) {
  const { table, me } = connection;
  const { NoticeSwitch } = useContext(NoticeParts);
  const stranger = !me.host && !me.seats.length;
  const waiting = t("lobby.waiting", { count: table.seats.filter(({ kind }) => kind === "open").length });
  const left = connection.unseated?.left;
  const removed = connection.unseated && !left;
  const title = !hasServer
    ? t("table.vacant")
    : removed
      ? t("problem.bad_token")
      : left
        ? t("table.youLeft")
        : stranger
          ? t("lobby.invited")
          : me.host
            ? t("lobby.invite")
            : t("lobby.seated");
  useEffect(() => announce(waiting), [waiting]);
  return (
    <Screen layout="page" title={title}>
      <div class="column">
        <h1>{title}</h1>
        {table.match && <p>{t("lobby.match", { wins: table.match })}</p>}
        {!stranger && <p class="soft">{waiting}</p>}
        {!connection.unseated &&
          table.seats.map(
            ({ seat, left_by }) =>
              left_by !== null && <p key={seat}>{t("table.left", { name: left_by || seatLabel(seat) })}</p>,
          )}
      </div>
      {connection.unseated && <p>{t(left ? "lobby.left" : "lobby.removed")}</p>}
      {stranger && !removed && hasServer && <JoinForm connection={connection} joining={joining} />}
      {me.host && hasServer && <Share connection={connection} />}
      {!stranger && !me.host && (
        <button type="button" class="main" onClick={onLearn}>
          {t("lesson.title")}
        </button>
      )}
      <Roster connection={connection} />
      {NoticeSwitch && <NoticeSwitch connection={connection} />}
    </Screen>
  );
}
