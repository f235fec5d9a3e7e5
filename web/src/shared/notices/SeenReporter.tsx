import { useEffect, useState } from "preact/hooks";
import { renew, reportSeen, whileLooking } from "../../data/notices/subscriptions";
import type { Connection } from "../table/useTable";
import { noticeMatch, noticeTitle } from "./seat";

function useVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const note = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  return isVisible;
}

/** Keeps notices from a player who has the table on the screen. A hidden tab or a sleeping phone reports nothing. */
export function SeenReporter({ connection }: { connection: Connection }) {
  const { id, version, status, rematch } = connection.table;
  const match = noticeMatch(connection);
  const seat = match && `${match.player} ${match.token}`;
  const isVisible = useVisible();

  useEffect(() => {
    if (match) renew(match, noticeTitle());
  }, [seat]);
  useEffect(() => {
    if (match?.token && !document.hidden && (status === "playing" || rematch)) reportSeen(id, match.token, version);
  }, [seat, isVisible, version]);
  useEffect(() => {
    if (!match || !isVisible) return;
    const looking = new AbortController();
    whileLooking(match, looking.signal).catch(() => {});
    return () => looking.abort();
  }, [seat, isVisible]);
  return null;
}
