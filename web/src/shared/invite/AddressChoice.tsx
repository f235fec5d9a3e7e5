import { signal } from "@preact/signals";
import type { Invite } from "../../data/api/types";
import { t } from "../../ui/language";

/** One choice for every link and QR code in this window. */
const chosen = signal("");

export const addressIn = ({ urls }: Invite) => (urls.includes(chosen.value) ? chosen.value : urls[0]);

/** A computer on several networks has an address in each, and only its user knows which one the guests are on. */
export function AddressChoice({ invite }: { invite: Invite }) {
  if (invite.urls.length < 2) return null;
  return (
    <label class="field">
      {t("wifi.address")}
      <select
        value={addressIn(invite)}
        onChange={({ currentTarget }) => {
          chosen.value = currentTarget.value;
        }}
      >
        {invite.urls.map((url) => (
          <option key={url}>{url}</option>
        ))}
      </select>
    </label>
  );
}
