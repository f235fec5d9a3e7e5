import { useId } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import type { Level, Seat } from "../../data/api/types";
import type { Player } from "../../data/storage/values/plans";
import { LONGEST_NAME } from "../../data/storage/values/players";
import { SeatMark } from "../../ui/board/Cube";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, rivalBlurb, rivalName, rivalOf } from "../../ui/rivals/rivals";
import "./setup.css";

interface Props {
  seat: Seat;
  player: Player;
  mayInvite?: boolean;
  onChange(changes: Partial<Player>): void;
}

export function PlayerRow({ seat, player, mayInvite = hasServer, onChange }: Props) {
  const label = { seat: seatLabel(seat) };
  const description = useId();
  const rival = rivalOf(player.level) ?? RIVALS[0];
  return (
    <div class="player-row">
      <SeatMark seat={seat} />
      <select
        aria-label={t("setup.kind", label)}
        value={player.kind}
        onChange={(event) => onChange({ kind: event.currentTarget.value as Player["kind"] })}
      >
        <option value="here">{t("setup.kind.here")}</option>
        {mayInvite && <option value="open">{t("setup.kind.open")}</option>}
        <option value="bot">{t("setup.kind.bot")}</option>
      </select>
      {player.kind === "bot" && (
        <>
          <select
            aria-label={t("setup.rival", label)}
            aria-describedby={description}
            value={rival}
            onChange={(event) => onChange({ level: event.currentTarget.value as Level })}
          >
            {RIVALS.map((it) => (
              <option key={it} value={it}>
                {rivalName(it)}
              </option>
            ))}
          </select>
          <small id={description}>
            <Face rival={rival} />
            {rivalBlurb(rival)}
          </small>
        </>
      )}
      {player.kind === "open" && <span class="soft">{t("setup.kind.open.detail")}</span>}
      {player.kind === "here" && (
        <input
          type="text"
          aria-label={t("setup.name", label)}
          placeholder={t("setup.namePlaceholder")}
          autocomplete="off"
          maxLength={LONGEST_NAME}
          value={player.name}
          onInput={(event) => onChange({ name: event.currentTarget.value })}
        />
      )}
    </div>
  );
}
