import { failures } from "../../data/api/failures";
import { changeSettings } from "../../data/storage/values/settings";
import { chosenLanguage, LANGUAGES, spokenLanguage, t } from "../language";

export function LanguageChoice() {
  return (
    <select
      aria-label={t("settings.language")}
      value={failures.value.length ? spokenLanguage.value : chosenLanguage.value}
      onChange={(event) => changeSettings({ language: event.currentTarget.value })}
    >
      {Object.entries(LANGUAGES).map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
