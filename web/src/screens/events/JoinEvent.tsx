import { Link } from "wouter-preact";
import { joinEvent, useEvent } from "../../data/api/events";
import { permanent } from "../../data/api/failures";
import { useHistoryState } from "../../data/storage/historyState";
import { personal, player } from "../../data/storage/values/players";
import { newKey } from "../../shared/invite/JoinForm";
import { t } from "../../ui/language";
import { ErrorMessage } from "../../ui/shell/fields";
import { NameField } from "../../ui/shell/NameField";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import { AwaitingEvent } from "./AwaitingEvent";
import { takePlace } from "./membership";
import { inPlay, stageOf } from "./standings";

/** By event, the key of each join whose answer hasn't come. A repeat gets the same place, even after a reload. */
const keys = personal<Record<string, string | undefined>>("entering", {});

export function JoinEvent({ id }: { id: string }) {
  const { event, refusal } = useEvent(id);
  const [name, setName] = useHistoryState("name", player.value.name);
  const task = useTask();
  if (!event) return <AwaitingEvent refusal={refusal} />;

  const unanswered = keys.value[id];
  const admits = event.open && event.status !== "finished";
  const namesake = inPlay(event).find((it) => it.name.toLowerCase() === name.trim().toLowerCase());

  const dropKey = () => keys.update((old) => ({ ...old, [id]: undefined }));

  function join(submission: Event) {
    submission.preventDefault();
    const key = unanswered ?? newKey();
    keys.update((old) => ({ ...old, [id]: key }));
    task.run(async () => {
      const joined = await joinEvent(id, name, key).catch((refused) => {
        if (permanent(refused)) dropKey();
        throw refused;
      });
      await takePlace(joined.event, joined.token, joined.player);
      dropKey();
    });
  }

  return (
    <Screen layout="page" title={event.name}>
      <h1 class="event-name">{event.name}</h1>
      {admits || unanswered ? (
        <form class="column" onSubmit={join}>
          <NameField required label={t("lobby.name")} value={name} onChange={setName} />
          {namesake && !unanswered && <p role="status">{t("event.namesake")}</p>}
          <ErrorMessage>{task.refusal?.code === "too_late" ? t("event.closed") : task.trouble}</ErrorMessage>
          <button type="submit" class="main">
            {t("event.join")}
          </button>
        </form>
      ) : (
        <>
          <p role="status">{event.status === "finished" ? stageOf(event) : t("event.closed")}</p>
          <Link class="button" href={`/event/${id}/screen`}>
            {t(event.status === "finished" ? "event.podium" : "event.watch")}
          </Link>
        </>
      )}
    </Screen>
  );
}
