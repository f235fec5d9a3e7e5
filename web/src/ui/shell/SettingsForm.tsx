import { useState } from "preact/hooks";
import { player, players } from "../../data/storage/values/players";
import { AIDS, changeSettings, mover, SPEEDS, setSimple, settings, THEMES } from "../../data/storage/values/settings";
import { t } from "../language";
import { OneOf, Toggle } from "./fields";
import { LanguageChoice } from "./LanguageChoice";
import { playerName } from "./PlayerForm";

export function SettingsForm() {
  return (
    <>
      <LanguageChoice />
      <OneOf
        label={t("settings.speed")}
        options={SPEEDS}
        value={settings.value.speed}
        name={(speed) => t(`settings.speed.${speed}`)}
        onChange={(speed) => changeSettings({ speed })}
      />
      <OneOf
        label={t("settings.theme")}
        options={THEMES}
        value={settings.value.theme}
        name={(theme) => t(`settings.theme.${theme}`)}
        onChange={(theme) => changeSettings({ theme })}
      />
      <div>
        <Toggle
          label={t("settings.simple")}
          detail={t("settings.simple.detail")}
          value={player.value.simple}
          onChange={setSimple}
        />
        <Toggle
          label={t("settings.sound")}
          value={settings.value.sound}
          onChange={(sound) => changeSettings({ sound })}
        />
        <Aids />
      </div>
    </>
  );
}

/** At a table these are the mover's. They stay that player's while the menu is open, even if the turn passes. */
function Aids() {
  const [id] = useState(mover.peek());
  const owner = players.value.find((it) => it.id === id) ?? player.value;
  return (
    <>
      {id && players.value.length > 1 && <b>{t("settings.aidsOf", { name: playerName(owner) })}</b>}
      {AIDS.map((name) => (
        <Toggle
          key={name}
          label={t(`settings.${name}`)}
          value={settings.of(owner.id).value[name]}
          onChange={(value) => changeSettings({ [name]: value }, owner.id)}
        />
      ))}
    </>
  );
}
