import { Link } from "wouter-preact";
import { root } from "../../data/api/client";
import { createEvent } from "../../data/api/events";
import { navigateLater, useHistoryState } from "../../data/storage/historyState";
import { keepEvent } from "../../data/storage/values/events";
import { t } from "../../ui/language";
import { ErrorMessage, OneOf, Toggle } from "../../ui/shell/fields";
import { NameField } from "../../ui/shell/NameField";
import { cleanName } from "../../ui/shell/names";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";

const USUAL = { name: "", rounds: 3, games: 2, reroll: false, any_entrance: false };

export function NewEvent() {
  const task = useTask();
  const [plan, setPlan] = useHistoryState("event", USUAL);
  const change = (changes: Partial<typeof USUAL>) => setPlan({ ...plan, ...changes });

  function create(submission: Event) {
    submission.preventDefault();
    task.run(async () => {
      const go = navigateLater();
      const { token, event } = await createEvent({ ...plan, name: cleanName(plan.name) || t("event.unnamed") });
      await keepEvent({ id: event.id, token, name: event.name, player: null, home: root });
      go(`/event/${event.id}`, { replace: true });
    });
  }

  return (
    <Screen layout="page" title={t("event.new")}>
      <h1>{t("event.new")}</h1>
      <p>{t("event.new.detail")}</p>
      <form class="setup" onSubmit={create}>
        <NameField
          label={t("event.name")}
          placeholder={t("event.unnamed")}
          value={plan.name}
          onChange={(name) => change({ name })}
        />
        <OneOf
          label={t("event.rounds")}
          options={[1, 2, 3, 4, 5, 6, 7]}
          value={plan.rounds}
          name={String}
          onChange={(rounds) => change({ rounds })}
        />
        <OneOf
          label={t("event.games")}
          options={[2, 4, 6]}
          value={plan.games}
          name={String}
          onChange={(games) => change({ games })}
        />
        <details class="card">
          <summary>{t("setup.options")}</summary>
          <Toggle
            label={t("option.reroll")}
            detail={t("option.reroll.detail")}
            value={plan.reroll}
            onChange={(reroll) => change({ reroll })}
          />
          <Toggle
            label={t("option.anyEntrance")}
            detail={t("option.anyEntrance.detail")}
            value={plan.any_entrance}
            onChange={(any_entrance) => change({ any_entrance })}
          />
        </details>
        <ErrorMessage>{task.trouble}</ErrorMessage>
        <button type="submit" class="main">
          {t("event.create")}
        </button>
      </form>
      <p class="aside-line">
        <Link href="/class-lesson">{t("desk.lesson")}</Link>
      </p>
    </Screen>
  );
}
