import { navigateLater, useHistoryState } from "../../../data/storage/historyState";
import { t } from "../../../ui/language";
import { ErrorMessage } from "../../../ui/shell/fields";
import { Screen } from "../../../ui/shell/Screen";
import { useTask } from "../../../ui/shell/useTask";
import { opened, openRecord } from "./records";

export function OpenRecord() {
  const [text, setText] = useHistoryState("pasted", "");
  const task = useTask();
  const open = (bytes: Blob) =>
    task.run(async () => {
      const go = navigateLater();
      const record = await openRecord(bytes);
      opened.update(() => record.text);
      go("/record");
    });

  function submit(event: Event) {
    event.preventDefault();
    open(new Blob([text]));
  }

  async function pick(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) await open(file);
    // So that the same file can be chosen again once it is fixed.
    input.value = "";
  }

  return (
    <Screen layout="page" title={t("open.title")}>
      <h1>{t("open.title")}</h1>
      <label class="field">
        {t("open.file")}
        <input type="file" onChange={(event) => pick(event.currentTarget)} />
      </label>
      <form class="column" onSubmit={submit}>
        <label class="field">
          {t("open.paste")}
          <textarea
            rows={8}
            spellcheck={false}
            placeholder="3:@c2 2:@b2 1:c2-c1"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <button type="submit" class="main">
          {t("review.button")}
        </button>
      </form>
    </Screen>
  );
}
