import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { storageFails } from "../../data/storage/database";
import { wasSetAside } from "../../data/storage/matchStore";
import { t } from "../language";

const dismissed = signal(false);

/** Floats until it has been read, so that it takes no room from the board. */
export function StorageWarning() {
  const fails = storageFails.value && !dismissed.value;
  if (!fails && !wasSetAside.value) return null;
  const dismiss = () => {
    if (fails) dismissed.value = true;
    else wasSetAside.value = false;
  };
  return (
    <aside class={`card spread storage-warning ${fails ? "" : "calm"}`}>
      <p role="alert">{t(fails ? "problem.storage" : "games.setAside")}</p>
      <button type="button" class="quiet icon" aria-label={t("nav.close")} onClick={dismiss}>
        ✕
      </button>
    </aside>
  );
}

/** Where a seat lasts only as long as the page, the browser asks before it reloads or closes it. */
export function useLeavingWarning(seated: boolean): void {
  const atRisk = seated && storageFails.value;
  useEffect(() => {
    if (!atRisk) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [atRisk]);
}
