import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../../data/api/client";
import { isSubscribed, obstacle, subscribe, subscriptionChanges, unsubscribe } from "../../data/notices/subscriptions";
import type { Match } from "../../data/storage/match";
import { explain, t } from "../../ui/language";
import { Toggle, Trouble } from "../../ui/shell/fields";
import type { Connection } from "../table/useTable";
import { noticeTitle, slowMatch } from "./seat";

/** Turns notices of the player's turns on and off, or says why this browser can't show them. */
export function NoticeSwitch({ connection }: { connection: Connection }) {
  const match = slowMatch(connection);
  return match ? <Switch key={match.player} match={match} /> : null;
}

function Switch({ match }: { match: Match }) {
  const [isOn, setOn] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    if (!isBusy) isSubscribed(match).then(setOn);
  }, [isBusy, subscriptionChanges.value]);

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

  const why = obstacle();
  return (
    <div class="whole-row">
      {why ? (
        <p class="soft" role="status">
          {t(`notices.${why}`)}
        </p>
      ) : (
        <>
          <Toggle label={t("notices.switch")} detail={t("notices.detail")} value={isOn} onChange={turn} />
          <Trouble>{trouble}</Trouble>
        </>
      )}
    </div>
  );
}
