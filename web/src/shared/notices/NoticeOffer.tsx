import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { obstacle } from "../../data/notices/subscriptions";
import type { Match } from "../../data/storage/match";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import type { Connection } from "../table/useTable";
import { Switch } from "./NoticeSwitch";
import { noticeMatch } from "./seat";
import { useNotices } from "./useNotices";
import "./notices.css";

/** A bell in place of its children, unless there is nothing that the player could do to get notices. */
export function NoticeOffer({ connection, children }: { connection: Connection; children?: ComponentChildren }) {
  const match = noticeMatch(connection);
  const why = obstacle();
  return match && why !== "insecure" && why !== "unsupported" ? <Offer match={match} /> : children;
}

/** One tap turns notices on. Stopping them takes the switch, so that a second tap doesn't undo the first. */
function Offer({ match }: { match: Match }) {
  const notices = useNotices(match);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (notices.trouble) setOpen(true);
  }, [notices.trouble]);
  const tap = () => notices.isBusy || (notices.isOn || obstacle() ? setOpen(true) : notices.turn(true));
  return (
    <>
      <button type="button" class="notice-offer" aria-pressed={notices.isOn && !notices.isBusy} onClick={tap}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d="M2 15l2-3V8a6 6 0 0 1 12 0v4l2 3zM7.5 16.5h5a2.5 2.5 0 0 1-5 0z" fill="currentColor" />
        </svg>
        {t("notices.offer")}
      </button>
      {isOpen && (
        <Dialog title={t("notices.name")} onClose={() => setOpen(false)}>
          <Switch {...notices} />
        </Dialog>
      )}
    </>
  );
}
