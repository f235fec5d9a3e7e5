import { useEffect, useRef } from "preact/hooks";
import { navigate } from "wouter-preact/use-hash-location";
import { endUnseated, renew } from "../../data/notices/subscriptions";
import { heldMatches, matchesOf } from "../../data/storage/matches";
import { chosenLanguage, spokenLanguage } from "../../ui/language";
import { noticeTitle } from "./seat";

/** On any screen: opens a tapped notice, and keeps subscriptions in step with the players, their seats and language. */
export function NoticeSync() {
  useEffect(() => {
    navigator.serviceWorker?.addEventListener("message", ({ data }) => data?.route && navigate(data.route));
  }, []);

  useEffect(() => {
    endUnseated().catch(() => {});
  }, [heldMatches.value]);

  const title = spokenLanguage.value === chosenLanguage.value && noticeTitle();
  const sent = useRef(title);
  useEffect(() => {
    if (!title || title === sent.current) return;
    sent.current = title;
    for (const match of matchesOf()) renew(match, title);
  }, [title]);
  return null;
}
