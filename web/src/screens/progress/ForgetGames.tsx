import { useState } from "preact/hooks";
import { forgetMatch } from "../../data/storage/forgetMatch";
import { navigateLater } from "../../data/storage/historyState";
import { matchesOf } from "../../data/storage/matches";
import { t } from "../../ui/language";
import { Confirm } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { useTask } from "../../ui/shell/useTask";

async function forgetAll() {
  const go = navigateLater();
  for (const match of matchesOf()) await forgetMatch(match);
  go("/");
}

/** Takes every match off the first screen, and then shows that screen. */
export function ForgetGames() {
  const [asking, setAsking] = useState(false);
  const task = useTask();
  if (!matchesOf().length) return null;
  return (
    <section class="card column">
      <h2>{t("games.listed")}</h2>
      <button type="button" onClick={() => setAsking(true)}>
        {t("games.forget")}
      </button>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {asking && (
        <Confirm
          title={t("games.forget.title")}
          detail={t("games.forget.detail")}
          yes={t("games.forget.yes")}
          onYes={() => task.run(forgetAll)}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
