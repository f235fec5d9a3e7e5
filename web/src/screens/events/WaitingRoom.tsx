import { useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-hash-location";
import type { OmbaEvent } from "../../data/api/events";
import type { KeptEvent } from "../../data/storage/values/events";
import { t } from "../../ui/language";
import { Confirm } from "../../ui/shell/Dialog";
import { LessonTile, PuzzlesTile } from "../../ui/shell/linkTiles";
import { Loading } from "../../ui/shell/Notice";
import { Screen } from "../../ui/shell/Screen";
import { followed } from "./AutoNavigate";
import { leavePlace } from "./membership";
import { forfeitNote, hasScores, inPlay, listedName, nameOf, placeOf, rankOf, stageOf } from "./standings";
import { Withdraw } from "./Withdraw";

/** A player's screen between boards. */
export function WaitingRoom({ kept }: { kept: KeptEvent }) {
  const [forgetting, setForgetting] = useState(false);
  const event = followed.value;
  if (event?.id !== kept.id) return <Loading refusal={undefined} />;
  const { pairing, game } = placeOf(event, kept.player as string);
  const you = inPlay(event).find(({ id }) => id === kept.player);
  const over = event.status === "finished";
  const last = event.round === event.rounds;
  const next = game
    ? "playing"
    : last
      ? pairing
        ? "last"
        : "tooLate"
      : !event.round
        ? "first"
        : pairing
          ? "next"
          : "late";

  function forget() {
    navigate("/");
    leavePlace(kept, { keepResults: true });
  }

  return (
    <Screen layout="page" title={event.name}>
      <h1 class="event-name">{event.name}</h1>
      <div class="card column event-stage" role="status">
        <h2>{event.round ? stageOf(event) : t("event.welcome", { name: nameOf(event, kept.player) })}</h2>
        {hasScores(event) && you && (
          <p>
            <b>{t("event.place", { place: rankOf(event, you.points), count: inPlay(event).length })}</b>
            {` · ${t("event.points", { points: you.points })}`}
          </p>
        )}
        {!over && <p>{t(`event.wait.${you?.withdrawn ? "withdrawn" : next}`)}</p>}
        {game && (
          <Link class="button main" href={`/table/${game.table}`}>
            {t("event.toBoard")}
          </Link>
        )}
        {!over && you?.withdrawn && <Withdraw kept={kept} withdrawn />}
      </div>
      {!game && !over && (
        <div class="column">
          <LessonTile />
          <PuzzlesTile />
        </div>
      )}
      {event.round > 0 && (
        <Link class={over ? "button main" : "button"} href={`/event/${event.id}/screen`}>
          {t(over ? "event.podium" : "event.watch")}
        </Link>
      )}
      {!over && you && !you.withdrawn && <Withdraw kept={kept} withdrawn={false} />}
      <Players event={event} you={kept.player} />
      <button type="button" class="quiet" onClick={() => setForgetting(true)}>
        {t("event.forget")}
      </button>
      {forgetting && (
        <Confirm
          title={t("event.forget")}
          detail={t("event.forget.detail")}
          yes={t("games.forget.yes")}
          onYes={forget}
          onClose={() => setForgetting(false)}
        />
      )}
    </Screen>
  );
}

function Players({ event, you }: { event: OmbaEvent; you: string | null }) {
  const players = inPlay(event);
  const scored = hasScores(event);
  return (
    <section class="column">
      <h2>{t("home.players", { count: players.length })}</h2>
      <ol class="card event-rows">
        {players.map((player) => (
          <li key={player.id} aria-current={player.id === you}>
            {scored && <span class="rank">{rankOf(event, player.points)}</span>}
            <span class="who">
              <bdi>{listedName(player)}</bdi>
              <small>
                {[player.withdrawn && t("event.withdrawn"), forfeitNote(event, player.id)].filter(Boolean).join(" · ")}
              </small>
            </span>
            {scored && <span>{t("event.points", { points: player.points })}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
