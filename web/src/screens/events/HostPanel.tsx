import { useEffect, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { directEvent, type EventAction, type OmbaEvent, startRound, useBoards, useEvent } from "../../data/api/events";
import { amendEvent, type KeptEvent } from "../../data/storage/values/events";
import { ShareEvent } from "../../shared/invite/Share";
import { t } from "../../ui/language";
import { RIVALS, rivalName, rivalOf } from "../../ui/rivals/rivals";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm } from "../../ui/shell/Dialog";
import { ErrorMessage, Toggle } from "../../ui/shell/fields";
import { Screen } from "../../ui/shell/Screen";
import { useTask } from "../../ui/shell/useTask";
import { useWakeLock } from "../../ui/shell/useWakeLock";
import { useFinish } from "./AutoNavigate";
import { AwaitingEvent } from "./AwaitingEvent";
import { HostPlayers } from "./HostPlayers";
import { HostTools } from "./HostTools";
import { inPlay, nameOf, pairingsNow, rivalAt, stageOf } from "./standings";

export interface Hosting {
  event: OmbaEvent;
  token: string;
  task: ReturnType<typeof useTask>;
  accept(event: OmbaEvent): void;
  direct(action: EventAction): void;
}

/** The host's screen. What to do next is always at its top. */
export function HostPanel({ kept }: { kept: KeptEvent }) {
  const { id, token } = kept;
  const { event, refusal, accept } = useEvent(id, token);
  const task = useTask();
  useFinish(kept, event);
  useWakeLock(Boolean(event) && event?.status !== "finished");
  useEffect(() => {
    if (refusal?.code === "no_table") amendEvent(id, { gone: "deleted" });
  }, [refusal]);
  if (!event) return <AwaitingEvent refusal={refusal} />;

  const direct = (action: EventAction) => task.run(async () => accept(await directEvent(id, token, action)));
  const hosting = { event, token, task, accept, direct };
  return (
    <Screen layout="page" title={event.name}>
      <div class={`desk ${event.round ? "" : "gathering"}`}>
        <div class="column desk-head">
          <h1 class="event-name">{event.name}</h1>
          <NextStep {...hosting} />
        </div>
        <div class="column desk-players">
          <HostPlayers {...hosting} />
          <Pairings event={event} />
        </div>
        <div class="column desk-side">
          {event.status !== "finished" && <Entrance {...hosting} />}
          <HostTools {...hosting} />
        </div>
      </div>
    </Screen>
  );
}

function NextStep({ event, token, task, accept, direct }: Hosting) {
  const { id, round, rounds, status } = event;
  // A confirmation applies to the round in which it was asked, and closes when that round ends.
  const [asked, ask] = useState<{ action: "end_round" | "finish"; round: number }>();
  const pairings = pairingsNow(event);
  const going = pairings.filter(({ finished }) => !finished).length;
  const count = inPlay(event).filter(({ withdrawn }) => !withdrawn).length;
  const start = () => task.run(async () => accept(await startRound(id, token, round + 1)));
  const addRound = () => direct({ action: "add_round", rounds: rounds + 1 });
  const stands = asked?.round === round && status !== "finished" && (going > 0 || asked.action === "finish");

  return (
    <section class="card column event-stage">
      <div role="status">
        <h2>{stageOf(event)}</h2>
        {status !== "finished" && (
          <p>{going ? t("desk.going", { count: going }) : round ? t("desk.done") : t("desk.joined", { count })}</p>
        )}
      </div>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {status !== "finished" && !going && count > 0 && (
        <PanelButton main onClick={!task.busy && start}>
          {t("desk.start", { round: round + 1 })}
        </PanelButton>
      )}
      <div class="desk-actions">
        <a class="button" href={`#/event/${id}/screen`} target="_blank" rel="noopener">
          {t("desk.projector")}
        </a>
        {going > 0 && (
          <PanelButton onClick={() => ask({ action: "end_round", round })}>{t("desk.end_round")}</PanelButton>
        )}
        {round > 0 && <PanelButton onClick={!task.busy && addRound}>{t("desk.addRound")}</PanelButton>}
        {round > 0 && status !== "finished" && (
          <PanelButton onClick={() => ask({ action: "finish", round })}>{t("desk.finish")}</PanelButton>
        )}
      </div>
      {stands && (
        <Confirm
          title={t(`desk.${asked.action}`)}
          detail={t(`desk.${asked.action}.detail`)}
          yes={t(`desk.${asked.action}`)}
          onYes={() => direct(asked.action === "finish" ? { action: "finish" } : { action: "end_round", round })}
          onClose={() => ask(undefined)}
        />
      )}
    </section>
  );
}

function Entrance({ event, direct }: Hosting) {
  return (
    <section class="card column">
      <h2>{t("desk.invite")}</h2>
      {event.open && <ShareEvent id={event.id} />}
      <Toggle
        label={t("desk.door")}
        detail={t("desk.door.detail")}
        value={event.open}
        onChange={(open) => direct({ action: "door", open })}
      />
      <label class="field">
        {t("desk.rival")}
        <select
          value={rivalOf(event.rival)}
          onChange={({ currentTarget }) => direct({ action: "rival", rival: currentTarget.value })}
        >
          {RIVALS.map((rival, index) => (
            <option key={rival} value={rival}>
              {t("desk.rival.option", { name: rivalName(rival), level: index + 1, levels: RIVALS.length })}
            </option>
          ))}
        </select>
      </label>
    </section>
  );
}

function Pairings({ event }: { event: OmbaEvent }) {
  const boards = useBoards(event.id);
  if (!event.round) return null;
  return (
    <section class="column">
      <h2>{t("desk.boards")}</h2>
      <ol class="card event-rows">
        {pairingsNow(event).map(({ board, games, finished }) => {
          const pair = [games[0]?.seats.S, games[0]?.seats.N];
          const wins = pair.map((id) => games.filter(({ seats, winner }) => winner && seats[winner] === id).length);
          return (
            <li key={board}>
              <span class="rank">{board}</span>
              <span class="who">
                <Link href={`/table/${games.at(-1)?.table}`}>
                  {pair
                    .map((id) => (id ? nameOf(event, id) : rivalAt(event, boards[games.at(-1)?.table ?? ""])))
                    .join(" – ")}
                </Link>
                <small>{finished ? t("desk.over") : t("desk.game", { game: games.length, games: event.games })}</small>
              </span>
              <b>{wins.join("–")}</b>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
