import { useRef, useState } from "preact/hooks";
import { type Restored, restore } from "../../data/storage/backup/restore";
import { saveEverything } from "../../data/storage/backup/save";
import type { Profile } from "../../data/storage/values/players";
import { bidiIsolated, t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { PlayerPicture } from "../../ui/shell/PlayerPicture";
import { useTask } from "../../ui/shell/useTask";
import { SaveButton } from "./SaveButton";
import "./saving.css";

interface Question {
  saved: Profile;
  here: Profile;
  answer(same?: boolean): void;
}

/** Takes this browser's players out as a file, and brings them in from one. */
export function Saving() {
  const task = useTask();
  const picker = useRef<HTMLInputElement>(null);
  const [restored, setRestored] = useState<Restored>();
  const [percent, setPercent] = useState<number>();
  const [question, setQuestion] = useState<Question>();

  function run(work: () => Promise<unknown>) {
    setRestored(undefined);
    return task.run(work);
  }

  const ask = (saved: Profile, here: Profile) =>
    task
      .waitForUser(new Promise<boolean | undefined>((answer) => setQuestion({ saved, here, answer })))
      .finally(() => setQuestion(undefined));

  async function restoreFrom(file: File) {
    setPercent(0);
    const restoring = restore(file, ask, (done) => setPercent(Math.round(100 * done)));
    setRestored(await restoring.finally(() => setPercent(undefined)));
  }

  async function pick(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) await run(() => restoreFrom(file));
    // So that the same file can be chosen again.
    input.value = "";
  }

  return (
    <section class="card column saving">
      <h2>{t("saving.title")}</h2>
      <small>
        {t("saving.why")} {t("saving.keys")}
      </small>
      <div class="buttons">
        <SaveButton busy={task.busy} onClick={() => run(saveEverything)} />
        <button type="button" aria-disabled={task.busy} onClick={() => task.busy || picker.current?.click()}>
          {t("saving.restore")}
        </button>
      </div>
      <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
      {percent !== undefined && <progress value={percent} max={100} aria-label={t("saving.restoring")} />}
      <ErrorMessage>{task.trouble}</ErrorMessage>
      <p role="status" class={restored ? "" : "unseen"}>
        {restored &&
          [
            t("saving.restored", { players: restored.players, games: restored.games }),
            ...restored.elsewhere.map((address) => t(address ? "saving.elsewhere" : "saving.someServer", { address })),
          ].join(" ")}
      </p>
      {question && <SamePlayer key={`${question.saved.id} ${question.here.id}`} {...question} />}
    </section>
  );
}

function SamePlayer({ saved, here, answer }: Question) {
  return (
    <Dialog title={t("saving.same.title")} onClose={() => answer()}>
      <p>{here.name ? t("saving.same.named", { name: bidiIsolated(here.name) }) : t("saving.same.unnamed")}</p>
      <p class="namesake">
        <PlayerPicture picture={here.picture} size={40} /> {t("saving.same.here")}
      </p>
      <p class="namesake">
        <PlayerPicture picture={saved.picture} size={40} /> {t("saving.same.saved")}
      </p>
      <p class="soft">{t("saving.same.detail")}</p>
      <div class="buttons">
        <button type="button" onClick={() => answer(false)}>
          {t("saving.same.no")}
        </button>
        <button type="button" onClick={() => answer(true)}>
          {t("saving.same.yes")}
        </button>
      </div>
    </Dialog>
  );
}
