import { useEffect } from "preact/hooks";
import { hasServer } from "../api/client";
import { python } from "../browser/status";
import { needsReminder } from "../data/storage/persistence";
import { type Key, t } from "../language";
import { install, installOffer, installsByHand } from "./installing";
import { applyUpdate, kept, update } from "./keeping";
import "./offline.css";

function standing(): Key | undefined {
  if (python.value.state === "unsupported") return hasServer ? "offline.onServer" : "offline.unsupported";
  if (kept.value?.fraction === 1) return "offline.ready";
  if (kept.value?.trouble === "no_room") return "offline.noRoom";
  if (kept.value?.trouble || python.value.state === "cut_off") return "offline.cutOff";
  return kept.value === null ? "offline.notKept" : kept.value && "offline.loading";
}

/** The site's corner of the first screen. No game is on show there, so it is also where an update starts. */
export function OfflineStatus() {
  const waiting = update.value;
  useEffect(() => {
    let isShown = true;
    const apply = () => waiting && !document.hidden && applyUpdate(waiting, () => isShown);
    apply();
    document.addEventListener("visibilitychange", apply);
    return () => {
      isShown = false;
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
      {offersInstall && installOffer.value && (
        <button type="button" onClick={install}>
          {t("offline.install")}
        </button>
      )}
      {offersInstall && installsByHand && <p>{t("offline.installByHand")}</p>}
      {waiting && <p>{t("offline.update")}</p>}
      <a href="licences.txt">{t("offline.licences")}</a>
    </div>
  );
}
