import { player } from "../../data/storage/values/players";
import { changeSettings, SPEEDS, SWITCHES, setSimple, settings, THEMES } from "../../data/storage/values/settings";
import { t } from "../language";
import { OneOf, Toggle } from "./fields";
import { LanguageChoice } from "./LanguageChoice";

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
        {SWITCHES.map((name) => (
          <Toggle
            key={name}
            label={t(`settings.${name}`)}
            value={settings.value[name]}
            onChange={(value) => changeSettings({ [name]: value })}
          />
        ))}
      </div>
    </>
  );
}
