import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../data/api/client";
import { isSubscribed, subscribe, subscriptionChanges, unsubscribe } from "../../data/notices/subscriptions";
import type { Match } from "../../data/storage/match";
import { explain, t } from "../../ui/language";
import { noticeTitle } from "./seat";

export type Notices = ReturnType<typeof useNotices>;

/** Whether this browser gets notices of a match's turns, and the way to turn them on and off. */
export function useNotices(match: Match) {
  const [isOn, setOn] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    if (!isBusy) isSubscribed(match).then(setOn);
  }, [isBusy, match.player, subscriptionChanges.value]);

  async function turn(on: boolean) {
    setOn(on);
    if (isBusy) return;
    setBusy(true);
    setTrouble(undefined);
    try {
      if (!on) await unsubscribe(match);
      else if ((await Notification.requestPermission()) === "granted") await subscribe(match, noticeTitle());
      else setTrouble(t("notices.notAllowed"));
    } catch (error) {
      setTrouble(error instanceof Refusal && error.code !== "invalid" ? explain(error) : t("notices.noService"));
    }
    setBusy(false);
  }

  return { isOn, isBusy, trouble, turn };
}
