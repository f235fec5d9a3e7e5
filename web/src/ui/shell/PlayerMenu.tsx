import { useState } from "preact/hooks";
import { starCount } from "../../data/storage/stars";
import { choosePlayer, type Profile, player, players } from "../../data/storage/values/players";
import { t } from "../language";
import { Dialog } from "./Dialog";
import { PlayerForm, playerName } from "./PlayerForm";
import { PlayerPicture } from "./PlayerPicture";
import "./players.css";

/** Says in the header who is playing, and opens the list of everyone on this device. */
export function PlayerMenu() {
  const [open, setOpen] = useState<"list" | "new" | Profile>();
  const close = () => setOpen(undefined);
  const { id, name } = player.value;

  function choose(chosen: string) {
    choosePlayer(chosen);
    close();
  }

  return (
    <>
      <button
        type="button"
        class="quiet player-chip"
        aria-label={player.value.name ? t("players.current", { name: playerName(player.value) }) : t("players.who")}
        aria-haspopup="dialog"
        onClick={() => setOpen("list")}
      >
        <PlayerPicture size={32} />
        {name && <bdi>{name}</bdi>}
        <svg viewBox="0 0 10 10" width="10" height="10" aria-hidden="true">
          <path d="M1 3h8L5 8z" fill="currentColor" />
        </svg>
      </button>
      {open === "list" && (
        <Dialog title={t("players.title")} onClose={close}>
          <ul class="players">
            {players.value.map((it) => (
              <li key={it.id}>
                <button type="button" aria-current={it.id === id} onClick={() => choose(it.id)}>
                  <PlayerPicture picture={it.picture} size={52} />
                  <span>
                    <bdi>{playerName(it)}</bdi>
                    <small>{t("players.stars", { count: starCount(it.id) })}</small>
                  </span>
                </button>
                <button
                  type="button"
                  aria-label={`${t("players.change")}: ${playerName(it)}`}
                  onClick={() => setOpen(it)}
                >
                  <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
                    <path d="M2 18l1-5 8-8 4 4-8 8zM12 4l2-2 4 4-2 2z" fill="currentColor" />
                  </svg>
                </button>
              </li>
            ))}
          </ul>
          <button type="button" onClick={() => setOpen("new")}>
            {t("players.add")}
          </button>
        </Dialog>
      )}
      {open === "new" && <PlayerForm onClose={close} />}
      {typeof open === "object" && <PlayerForm profile={open} onClose={() => setOpen("list")} />}
    </>
  );
}
