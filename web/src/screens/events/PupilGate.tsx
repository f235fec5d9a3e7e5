import type { ComponentChildren } from "preact";
import { useLocation } from "wouter-preact";
import { readAddress } from "../../data/api/address";
import { type KeptEvent, mayGoOn, pupilPlaces } from "../../data/storage/values/events";
import { bidiIsolated, t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { ErrorMessage } from "../../ui/shell/fields";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import { attend, isAttended } from "./attendance";
import { belongsToPlace, dismissPupil } from "./membership";

/** The place that a screen may show or act for. The way into another event has none. */
function placeToAskAbout(path: string): KeptEvent | undefined {
  const address = readAddress(path);
  if (address?.kind === "event" && address.token) return undefined;
  const shown = pupilPlaces().find((place) => belongsToPlace(address, place));
  if (shown) return isAttended(shown) ? undefined : shown;
  if (/^\/(event|join)\b/.test(path)) return undefined;
  return pupilPlaces().find((place) => mayGoOn(place) && !isAttended(place));
}

/** Asks "Are you Mara?" while this tab can't know that the pupil whose place it holds is there. */
export function PupilGate({ children }: { children: ComponentChildren }) {
  const [path] = useLocation();
  const place = placeToAskAbout(path);
  return place ? <AreYou key={place.token} place={place} /> : children;
}

function AreYou({ place }: { place: KeptEvent }) {
  const [path, navigate] = useLocation();
  const task = useTask();
  const title = place.pupil ? t("lobby.areYou", { name: bidiIsolated(place.pupil) }) : t("pupil.yours");

  function deny() {
    const address = readAddress(path);
    if (address?.kind === "table" && belongsToPlace(address, place)) navigate("/", { replace: true });
    task.run(() => dismissPupil(place));
  }

  return (
    <Screen layout="page" title={title}>
      <h1 class="notice">{title}</h1>
      <p>{t("pupil.detail", { event: bidiIsolated(place.name) })}</p>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      <div class="buttons">
        <PanelButton onClick={deny}>{t("pupil.no")}</PanelButton>
        <PanelButton main onClick={() => attend(place)}>
          {t("pupil.yes")}
        </PanelButton>
      </div>
    </Screen>
  );
}
