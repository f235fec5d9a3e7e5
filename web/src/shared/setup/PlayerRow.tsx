import { useId } from "preact/hooks";
import { hasServer } from "../../data/api/client";
import type { Level, Seat } from "../../data/api/types";
import type { Player } from "../../data/storage/values/plans";
import { LONGEST_NAME, type Profile } from "../../data/storage/values/players";
import { SeatMark } from "../../ui/board/Cube";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, rivalBlurb, rivalName, rivalOf } from "../../ui/rivals/rivals";
import { playerName } from "../../ui/shell/PlayerForm";
import { PlayerPicture } from "../../ui/shell/PlayerPicture";
import { seatName } from "./plan";
import "./setup.css";

interface Props {
  seat: Seat;
  player: Player;
  mayInvite?: boolean;
  /** The device's players who may take the seat. */
  offered: Profile[];
  onChange(changes: Partial<Player>): void;
}

export function PlayerRow({ seat, player, mayInvite = hasServer, offered, onChange }: Props) {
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
          onInput={(event) => onChange({ name: event.currentTarget.value, id: undefined })}
        />
      )}
      {player.kind === "here" && offered.length > 0 && (
        <div class="seat-players">
          {offered.map((it) => (
            <button
              key={it.id}
              type="button"
              aria-label={`${label.seat}: ${playerName(it)}`}
              aria-pressed={it.id === player.id}
              onClick={() =>
                onChange(it.id === player.id ? { id: undefined, name: "" } : { id: it.id, name: seatName(it) })
              }
            >
              <PlayerPicture picture={it.picture} size={32} />
              <span>{playerName(it)}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
