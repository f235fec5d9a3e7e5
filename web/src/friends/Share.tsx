import { useEffect, useState } from "preact/hooks";
import { answer, api } from "../api/client";
import type { Invite } from "../api/types";
import { useAnswer } from "../api/useAnswer";
import { t } from "../language";
import { CopyField } from "../shell/CopyField";
import { Trouble } from "../shell/fields";
import { useTask } from "../shell/useTask";
import { spelled, tableLink } from "./links";
import "./friends.css";

const fetchQr = (text: string) => answer(api.POST("/api/page/qr", { body: { text } }));

/** A link to a table, as a QR code and as text, at an address that other devices can open. */
export function Share({ id, token }: { id: string; token?: string }) {
  const [invite, setInvite] = useState<Invite>();
  const [chosen, choose] = useState("");
  const task = useTask();
  useEffect(() => {
    task.run(async () => setInvite(await answer(api.GET("/api/page/invite"))));
  }, []);
  const switchWifi = (on: boolean) =>
    task.run(async () => setInvite(await answer(api.PUT("/api/page/wifi", { body: { on } }))));

  const base = invite?.urls.includes(chosen) ? chosen : invite?.urls[0];
  const link = tableLink(base, id, token);
  const qr = useAnswer(invite?.reachable ? link : undefined, fetchQr).value;
  return (
    <div class="column">
      {invite?.wifi === "off" && (
        <>
          <p>{t("wifi.closed")}</p>
          <button type="button" class="main" onClick={() => switchWifi(true)}>
            {t("wifi.open")}
          </button>
        </>
      )}
      {invite && !invite.reachable && !invite.wifi && <p>{t("invite.unreachable")}</p>}
      <Trouble>{task.trouble}</Trouble>
      {invite?.reachable && <div class="qr">{qr && <img src={qr.image} alt={t("invite.qr")} />}</div>}
      <CopyField label={t(token ? "invite.privateLink" : "invite.link")} text={link} />
      {!token && (
        <p class="code">
          <small>
            {t("invite.code", { address: (base ?? link.split("#")[0] ?? "").replace(/^http:\/\/|\/$/g, "") })}
          </small>
          <b>{spelled(id)}</b>
        </p>
      )}
      {invite && invite.urls.length > 1 && (
        <label class="field">
          {t("wifi.address")}
          <select value={base} onChange={(event) => choose(event.currentTarget.value)}>
            {invite.urls.map((url) => (
              <option key={url}>{url}</option>
            ))}
          </select>
        </label>
      )}
      {invite?.wifi === "on" && <small>{t("wifi.firewall")}</small>}
      {invite?.wifi === "on" && !token && (
        <button type="button" onClick={() => switchWifi(false)}>
          {t("wifi.close")}
        </button>
      )}
    </div>
  );
}
