import { useState } from "preact/hooks";
import type { Address } from "../../data/api/address";
import { fetchInvite, fetchQr, switchWifi } from "../../data/api/friends";
import { idInHalves, linkTo } from "../../data/api/links";
import type { Invite } from "../../data/api/types";
import { useAnswer } from "../../data/api/useAnswer";
import { writeGames } from "../../data/storage/linkedGames";
import { BROWSER } from "../../data/storage/match";
import { heldMatch } from "../../data/storage/matches";
import { explain, t } from "../../ui/language";
import { CopyField } from "../../ui/shell/CopyField";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";
import type { Connection } from "../table/useTable";
import { AddressChoice, addressIn } from "./AddressChoice";
import { MoveOffer } from "./MoveOffer";
import "./friends.css";

interface Props {
  connection: Connection;
  /** For a private link. */
  token?: string;
}

/** A link to a table, as a QR code and as text, at an address that other devices can open. */
export function Share({ connection, token }: Props) {
  const { id } = connection.table;
  const match = heldMatch(id);
  if (match?.home === BROWSER || match?.awaitsPython) return <MoveOffer id={id} />;
  const notes = match && token === match.token ? writeGames(match.games) : "";
  return <Invitation kind="table" id={id} token={token && [token, notes].filter(Boolean).join("/")} />;
}

/** The same for an event. */
export const ShareEvent = ({ id, token }: Omit<Address, "kind">) => <Invitation kind="event" id={id} token={token} />;

/** A public server's answer. Its room is kept until the real one has come. */
const USUAL: Invite = { urls: [], wifi: null, reachable: true };

function Invitation({ kind, id, token }: Address) {
  const { value: first, refusal } = useAnswer(id, fetchInvite);
  const [known = first, setInvite] = useState<Invite>();
  const invite = known ?? USUAL;
  const task = useTask();
  const setWifi = (on: boolean) => task.run(async () => setInvite(await switchWifi(on)));

  const base = addressIn(invite);
  const link = linkTo(base, kind, id, token);
  const qr = useAnswer(known?.reachable ? link : undefined, fetchQr).value;
  if (refusal) return <ErrorMessage>{explain(refusal)}</ErrorMessage>;
  return (
    <div class={known ? "column" : "column awaited"}>
      {invite.wifi === "off" && (
        <>
          <p>{t("wifi.closed")}</p>
          <button type="button" class="main" onClick={() => setWifi(true)}>
            {t("wifi.open")}
          </button>
        </>
      )}
      {!invite.reachable && !invite.wifi && <p>{t(SITE ? "invite.unreachable.site" : "invite.unreachable")}</p>}
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {invite.reachable && <div class="qr">{qr && <img src={qr.image} alt={t("invite.qr")} />}</div>}
      <CopyField label={known ? t(token ? "invite.privateLink" : "invite.link") : "…"} text={link} />
      {!token && (
        <p class="code">
          <small>
            {t("invite.code", { address: (base ?? link.split("#")[0] ?? "").replace(/^http:\/\/|\/$/g, "") })}
          </small>
          <b>{idInHalves(id)}</b>
        </p>
      )}
      <AddressChoice invite={invite} />
      {invite.wifi === "on" && <small>{t("wifi.firewall")}</small>}
      {invite.wifi === "on" && !token && (
        <button type="button" onClick={() => setWifi(false)}>
          {t("wifi.close")}
        </button>
      )}
    </div>
  );
}
