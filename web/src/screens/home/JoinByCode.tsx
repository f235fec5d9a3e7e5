import { kindOfCode } from "../../data/api/events";
import { host, hostOf } from "../../data/api/host";
import { readInvitation } from "../../data/api/links";
import { server } from "../../data/api/server";
import { navigateLater, useHistoryState } from "../../data/storage/historyState";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";

async function placeOf(code: string): Promise<string> {
  if ((await hostOf(code)) === server) return `/${await kindOfCode(code)}/${code.toLowerCase()}`;
  return `/table/${(await host.table(code)).id}`;
}

export function JoinByCode() {
  const [text, setText] = useHistoryState("code", "");
  const task = useTask();

  function find(event: Event) {
    event.preventDefault();
    const { id, token } = readInvitation(text);
    const go = navigateLater();
    task.run(async () => go(`${await placeOf(id || "-")}${token ? `/${token}` : ""}`));
  }

  return (
    <Screen layout="page" title={t("code.title")}>
      <h1>{t("code.title")}</h1>
      <form class="column" onSubmit={find}>
        <label class="field">
          {t("code.label")}
          <input
            type="text"
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <button type="submit" class="main">
          {t("code.find")}
        </button>
      </form>
    </Screen>
  );
}
