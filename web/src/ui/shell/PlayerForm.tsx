import { useState } from "preact/hooks";
import {
  addPlayer,
  changePlayer,
  choosePlayer,
  PICTURES,
  type Profile,
  players,
  removePlayer,
} from "../../data/storage/values/players";
import { changeSettings, settings } from "../../data/storage/values/settings";
import { bidiIsolated, t } from "../language";
import { Confirm, Dialog } from "./Dialog";
import { ErrorMessage, OneOf } from "./fields";
import { NameField } from "./NameField";
import { cleanName } from "./names";
import { PlayerPicture } from "./PlayerPicture";

/** Players without a name are numbered, so that two of them can be told apart. */
export function playerName({ id, name }: Profile, among = players.value): string {
  const number = among.filter((it) => !it.name).findIndex((it) => it.id === id) + 1;
  return bidiIsolated(name) || t("players.unnamed", { number });
}

function welcome(looks: Pick<Profile, "name" | "picture">): void {
  const { language } = settings.value;
  choosePlayer(addPlayer(looks));
  changeSettings({ language });
}

/** A player's name and picture. Without a profile it adds a player. */
export function PlayerForm({ profile, onClose }: { profile?: Profile; onClose(): void }) {
  const others = players.value.filter(({ id }) => id !== profile?.id);
  const unused = PICTURES.find((it) => others.every(({ picture }) => picture !== it));
  const [name, setName] = useState(profile?.name ?? "");
  const [picture, setPicture] = useState(profile?.picture ?? unused ?? PICTURES[0]);
  const [trouble, setTrouble] = useState<string>();
  const [removing, setRemoving] = useState(false);

  function save(event: Event) {
    event.preventDefault();
    const looks = { name: cleanName(name), picture };
    if (!looks.name && (!profile || profile.name)) return setTrouble(t("players.noName"));
    const taken = others.map((it) => (it.name || playerName(it, others)).toLowerCase());
    if (taken.includes(looks.name.toLowerCase())) return setTrouble(t("players.taken"));
    profile ? changePlayer(profile.id, looks) : welcome(looks);
    onClose();
  }

  if (profile && removing)
    return (
      <Confirm
        title={t("players.remove.title", { name: playerName(profile) })}
        detail={t("players.remove.detail")}
        yes={t("players.remove")}
        onYes={() => removePlayer(profile.id)}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={t(profile ? "players.change" : "players.add")} onClose={onClose}>
      <form class="column player-form" onSubmit={save}>
        <NameField
          label={t("lobby.name")}
          autofocus={!name}
          value={name}
          onChange={(typed) => {
            setName(typed);
            setTrouble(undefined);
          }}
        />
        <ErrorMessage>{trouble}</ErrorMessage>
        <OneOf<Profile["picture"]>
          label={t("players.picture")}
          options={PICTURES}
          value={picture}
          name={(it) => (
            <>
              <PlayerPicture picture={it} size={56} />
              <i class="unseen">{t(`picture.${it}`)}</i>
            </>
          )}
          onChange={setPicture}
        />
        <div class="buttons">
          {profile && others.length > 0 && (
            <button type="button" class="danger" onClick={() => setRemoving(true)}>
              {t("players.remove")}
            </button>
          )}
          <button type="submit" class="main">
            {t("players.save")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
