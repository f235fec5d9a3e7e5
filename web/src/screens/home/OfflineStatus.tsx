import { useEffect } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import { applyUpdate, update } from "../../data/offline/caching";
import { install, installOffer, installsByHand } from "../../data/offline/installing";
import { cannotRun, kept, python } from "../../data/python/status";
import { matchesToBring } from "../../data/storage/bring";
import { needsReminder } from "../../data/storage/persistence";
import { type Key, t } from "../../ui/language";
import { RestartButton } from "../../ui/shell/RestartButton";
import "./offline.css";

/** No event tells of another tab being closed. */
const OTHER_TABS_MS = 2000;

function standing(): Key | undefined {
  if (cannotRun.value && hasServer) return "offline.onServer";
  if (python.value.state === "unsupported") return "offline.unsupported";
  if (python.value.state === "not_started") return "offline.notStarted";
  if (kept.value?.fraction === 1) return matchesToBring.value.length ? "offline.loading" : "offline.ready";
  if (kept.value?.trouble === "no_room") return "offline.noRoom";
  if (kept.value?.trouble || python.value.state === "cut_off") return "offline.cutOff";
  return kept.value === null ? "offline.notKept" : kept.value && "offline.loading";
}

/** The offline status on the first screen. No game is showing there, so it is also where an update starts. */
export function OfflineStatus() {
  const waiting = update.value;
  useEffect(() => {
    let isShown = true;
    const apply = () => waiting && !document.hidden && applyUpdate(waiting, () => isShown);
    apply();
    const ticker = setInterval(apply, OTHER_TABS_MS);
    document.addEventListener("visibilitychange", apply);
    return () => {
      isShown = false;
      clearInterval(ticker);
      document.removeEventListener("visibilitychange", apply);
    };
  }, [waiting]);

  const said = standing();
  const ready = said === "offline.ready";
  // The reminder makes the same offer.
  const offersInstall = ready && !needsReminder();
  return (
    <div class="offline soft">
      <p role="status" class={ready ? "ready" : undefined}>
        {said && t(said)}
      </p>
      {(said === "offline.loading" || said === "offline.cutOff") && (
        <progress value={kept.value?.fraction ?? 0} aria-label={t("offline.loading")} />
      )}
      {cannotRun.value && <RestartButton />}
      {offersInstall && installOffer.value && (
        <button type="button" onClick={install}>
          {t("offline.install")}
        </button>
      )}
      {offersInstall && installsByHand && <p>{t("offline.installByHand")}</p>}
      {waiting && <p>{t("offline.update")}</p>}
    </div>
  );
}
