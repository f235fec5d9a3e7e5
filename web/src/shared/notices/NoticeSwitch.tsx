import { obstacle } from "../../data/notices/subscriptions";
import type { Match } from "../../data/storage/match";
import { t } from "../../ui/language";
import { ErrorMessage, Toggle } from "../../ui/shell/fields";
import type { Connection } from "../table/useTable";
import { noticeMatch } from "./seat";
import { type Notices, useNotices } from "./useNotices";

export function NoticeSwitch({ connection }: { connection: Connection }) {
  const match = noticeMatch(connection);
  return match ? <MatchSwitch match={match} /> : null;
}

const MatchSwitch = ({ match }: { match: Match }) => <Switch {...useNotices(match)} />;

/** Turns notices of the player's turns on and off, or says why this browser can't show them. */
export function Switch({ isOn, trouble, turn }: Notices) {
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
          <ErrorMessage>{trouble}</ErrorMessage>
        </>
      )}
    </div>
  );
}
