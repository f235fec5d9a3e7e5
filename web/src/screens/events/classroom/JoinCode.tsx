import { useEffect, useState } from "preact/hooks";
import { root } from "../../../data/api/client";
import type { OmbaEvent } from "../../../data/api/events";
import { fetchInvite, fetchQr } from "../../../data/api/friends";
import { idInHalves } from "../../../data/api/links";
import type { Invite } from "../../../data/api/types";
import { useAnswer } from "../../../data/api/useAnswer";
import { AddressChoice, addressIn } from "../../../shared/invite/AddressChoice";
import { t } from "../../../ui/language";

/** The event's code and its QR code, at an address that other devices can open. */
export function JoinCode({ event: { id, open }, tick, large }: { event: OmbaEvent; tick: number; large: boolean }) {
  const [invite, setInvite] = useState<Invite>();
  // The host may open the Wi-Fi after the projector is up.
  useEffect(() => void fetchInvite().then(setInvite, () => {}), [invite?.reachable || tick]);
  const base = (invite && addressIn(invite)) ?? `${root}/`;
  const qr = useAnswer(open && invite?.reachable ? `${base}#/event/${id}` : undefined, fetchQr, { quiet: true }).value;
  const way =
    invite?.wifi === "off"
      ? t("projector.noWifi", { button: t("wifi.open") })
      : t("projector.join", { address: base.replace(/^http:\/\/|\/$/g, "") });
  return (
    <section class="card way-in">
      {qr && <img src={qr.image} alt={t("invite.qr")} />}
      <p>
        <small>{open ? way : t("projector.closed")}</small>
        {large && open && invite?.wifi !== "off" && <small>{`${t("together.title")} › ${t("code.title")}`}</small>}
        <b>{idInHalves(id)}</b>
      </p>
      {large && open && invite && <AddressChoice invite={invite} />}
    </section>
  );
}
