import { useEffect } from "preact/hooks";
import { fetchEvent, whoAt } from "../../data/api/events";
import { useAnswer } from "../../data/api/useAnswer";
import { navigateLater } from "../../data/storage/historyState";
import { keptEvent } from "../../data/storage/values/events";
import { bidiIsolated, explain, t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm } from "../../ui/shell/Dialog";
import { Notice } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { HostPanel } from "./HostPanel";
import { JoinEvent } from "./JoinEvent";
import { leavePlace, takePlace } from "./membership";
import { WaitingRoom } from "./WaitingRoom";
import "./events.css";

/** The join form, the waiting room or the host's panel, depending on the token that this browser has. */
export function EventScreen({ id, token }: { id: string; token?: string }) {
  const kept = keptEvent(id);
  if (token) return <PrivateLink id={id} token={token} />;
  if (!kept) return <JoinEvent id={id} />;
  if (kept.gone)
    return (
      <Notice title={t(`event.gone.${kept.gone}`, { name: bidiIsolated(kept.name) })}>
        {kept.gone !== "deleted" && (
          <PanelButton onClick={() => leavePlace(kept, { keepResults: true })}>{t("event.rejoin")}</PanelButton>
        )}
      </Notice>
    );
  return kept.player ? <WaitingRoom kept={kept} /> : <HostPanel kept={kept} />;
}

/** Takes the place in a private link, and then takes the token out of the address. */
function PrivateLink({ id, token }: { id: string; token: string }) {
  const { value, refusal } = useAnswer(token, async () => {
    const event = await fetchEvent(id, token);
    const { player } = await whoAt(id, token);
    return { event, player };
  });
  const held = keptEvent(id);
  const displaces = value && held && !held.gone && held.player !== value.player;

  const go = navigateLater();
  const goOn = () => go(`/event/${id}`, { replace: true });
  const take = async () => value && takePlace(value.event, token, value.player);
  useEffect(() => {
    if (value && !displaces) take().then(goOn);
  }, [value]);

  if (refusal?.code === "no_table") return <Notice title={t("event.none")} />;
  if (refusal) return <Notice title={refusal.code === "bad_token" ? t("link.stale") : explain(refusal)} />;
  return (
    <Screen layout="page">
      {displaces && (
        <Confirm
          title={t("link.title")}
          detail={t("event.swap", { host: !held.player })}
          yes={t("link.yes")}
          onYes={take}
          onClose={goOn}
        />
      )}
    </Screen>
  );
}
