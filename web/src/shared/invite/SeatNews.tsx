import { useEffect, useRef, useState } from "preact/hooks";
import type { TableSeat } from "../../data/api/types";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { levelName, namesAt, soleSeat } from "../table/names";
import type { Connection } from "../table/useTable";

const NEWS_MS = 6000;

/** Says for a moment who has taken a seat, and for whom a bot plays. */
export function SeatNews({ connection }: { connection: Connection }) {
  const { table, me } = connection;
  const before = useRef(table.seats);
  const [news, setNews] = useState("");

  useEffect(() => {
    const said = table.seats.flatMap((now, index) => change(before.current[index] ?? now, now) ?? []).join(" ");
    before.current = table.seats;
    if (said) setNews(said);
  }, [table.version]);

  function change(old: TableSeat, now: TableSeat) {
    const you = soleSeat(me.seats);
    const who = { name: namesAt(table, you)(now.seat), you: now.seat === you };
    if (now.stand_in && !old.stand_in) return t("standIn.playing", { ...who, bot: levelName(now.level ?? "") });
    const played = table.turns.some(({ seat, stand_in }) => stand_in && seat === now.seat);
    if (old.stand_in && !now.stand_in && who.you && played) return t("standIn.played");
    const insider = me.host || me.seats.length > 0;
    return old.kind === "open" && now.kind === "guest" && insider && !who.you ? t("table.sat", who) : undefined;
  }

  useEffect(() => {
    if (!news) return;
    announce(news);
    const timer = setTimeout(() => setNews(""), NEWS_MS);
    return () => clearTimeout(timer);
  }, [news]);

  return news ? (
    <p class="card news" aria-hidden="true">
      {news}
    </p>
  ) : null;
}
