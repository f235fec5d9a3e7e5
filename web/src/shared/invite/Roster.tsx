import { hasServer } from "../../data/api/client";
import type { TableSeat } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { pictureAt } from "../../data/storage/seated";
import { duration, t } from "../../ui/language";
import { Avatar } from "../../ui/rivals/Avatar";
import { ErrorMessage } from "../../ui/shell/fields";
import { namesAt, soleSeat } from "../table/names";
import { useActions } from "../table/useActions";
import type { Connection } from "../table/useTable";
import { presenceText } from "../table/words";
import { ask } from "./SeatQuestions";
import { useGoingOn } from "./useStandIn";

export const rosterTitle = () => t(hasServer ? "roster.title" : "roster.seats");

/** Who has which seat, with what the host and each guest can do about it. */
export function Roster({ connection }: { connection: Connection }) {
  const { table, me, token } = connection;
  const { task, act } = useActions(connection);
  const goingOn = useGoingOn(connection);
  const names = namesAt(table, soleSeat(me.seats));
  const botFor = (seat: string) => goingOn.find((it) => it.seat === seat);

  function offers({ seat, kind, leaving }: TableSeat) {
    if (table.rematch || leaving) return [];
    const isSpare = kind === "here" && me.seats.length > 1 && table.dice === "drawn" && hasServer;
    const link = me.host && (kind === "guest" || isSpare) ? (["reissue"] as const) : [];
    if (table.status === "finished" || !readPosition(table.position).seats.includes(seat)) return link;
    if (!me.host) return me.seats.includes(seat) ? (["leave"] as const) : botFor(seat) ? (["bot"] as const) : [];
    if (kind === "open") return hasServer ? (["sit", "give", "bot"] as const) : (["sit", "bot"] as const);
    return table.dice === "drawn" ? ([...link, "free"] as const) : [];
  }

  function take(about: ReturnType<typeof offers>[number], { seat }: TableSeat) {
    const bot = botFor(seat);
    if (about !== "bot") ask(table.id, { about, seat, name: names(seat) });
    else if (bot) act(bot);
  }

  return (
    <section class="column" aria-label={t("table.seats")}>
      <ul class="card roster">
        {table.seats.map((sitter) => (
          <li key={sitter.seat}>
            <Avatar
              seat={sitter.seat}
              level={sitter.level}
              picture={pictureAt(table.id, sitter.seat, soleSeat(me.seats))}
            />
            <span>
              <b>{names(sitter.seat)}</b>
              <small>{presenceText(sitter)}</small>
            </span>
            <div class="offers">
              {offers(sitter).map((about) => (
                <button
                  key={about}
                  type="button"
                  aria-label={`${t(`roster.${about}`)}: ${names(sitter.seat)}`}
                  onClick={() => take(about, sitter)}
                >
                  {t(`roster.${about}`)}
                </button>
              ))}
            </div>
          </li>
        ))}
      </ul>
      {hasServer && table.seats.some(({ kind }) => kind === "guest" || kind === "open") && (
        <small>
          {table.patience === null
            ? t("patience.never")
            : `${t("patience.is", { time: duration(table.patience) })} ${t("patience.then")}`}
        </small>
      )}
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {token && hasServer && (
        <button type="button" onClick={() => ask(table.id, { about: "link", token })}>
          {t("roster.move")}
        </button>
      )}
    </section>
  );
}
