import { useEffect, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { type OmbaEvent, useBoards, useEvent } from "../../../data/api/events";
import { t } from "../../../ui/language";
import { useClassMessages } from "../../../ui/language/useClassMessages";
import { Failures } from "../../../ui/shell/Failures";
import { useWakeLock } from "../../../ui/shell/useWakeLock";
import { AwaitingEvent } from "../AwaitingEvent";
import { hasScores } from "../standings";
import { Boards } from "./Boards";
import { Pending, Rolls, Starters, Survival } from "./Charts";
import { JoinCode } from "./JoinCode";
import { Best, Podium, placed, Standings } from "./Standings";
import { Styles } from "./Styles";
import { useInsights } from "./useInsights";

type View = "door" | "boards" | "standings" | "figures" | "podium";

const PAGE_MS = 10_000;
const BOARDS = 12;
const NAMES = 32;
const LEADERS = 6;

/** An event for a whole room to see. It can change nothing. */
export function Projector({ id }: { id: string }) {
  const { event, refusal } = useEvent(id);
  return useClassMessages() && event ? <Wall event={event} /> : <AwaitingEvent refusal={refusal} />;
}

/** What matters most at this point of the event. */
function viewOf(event: OmbaEvent): View {
  const { status, round, pairings } = event;
  if (status === "finished") return hasScores(event) ? "podium" : "standings";
  if (!round) return "door";
  return pairings.every(({ finished }) => finished) ? "standings" : "boards";
}

function Wall({ event }: { event: OmbaEvent }) {
  const boards = useBoards(event.id);
  const insights = useInsights(event.id);
  const [chosen, choose] = useState<View>();
  const [tick, setTick] = useState(0);
  const [paused, setPaused] = useState(false);
  useWakeLock();
  const natural = viewOf(event);
  const view = chosen ?? natural;

  function show(next: View | undefined) {
    choose(next);
    setTick(0);
  }

  useEffect(() => show(undefined), [natural, event.round]);
  useEffect(() => {
    const timer = paused ? undefined : setTimeout(() => setTick(tick + 1), PAGE_MS);
    return () => clearTimeout(timer);
  }, [tick, paused]);
  useEffect(() => {
    document.title = `${event.name} · Omba`;
  }, [event.name]);

  const players = placed(event);
  const pairings = event.pairings.filter(({ round }) => round === event.round);
  const listed = view === "boards" ? pairings : view === "standings" || view === "door" ? players : [];
  const pages = Math.ceil(listed.length / (view === "boards" ? BOARDS : NAMES)) || 1;
  // Pages are equally full, so that a thirteenth board doesn't have the wall to itself.
  const size = Math.ceil(listed.length / pages);
  const page = <T,>(all: T[]) => all.slice((tick % pages) * size, ((tick % pages) + 1) * size);

  const turns = pages > 1 || view === "boards" || view === "standings";
  const begun = event.round > 0;
  const first: View[] = event.status !== "finished" ? ["door"] : natural === "podium" ? ["podium"] : [];
  const views: View[] = begun ? [...first, "boards", "standings", "figures"] : [];
  const roundName = t("projector.round", { round: event.round, rounds: event.rounds });
  const leaders = players.filter(({ points }) => points > 0).slice(0, LEADERS);
  const best = insights && <Best key="best" {...insights} players={players} />;
  const charts = insights ? [Rolls, Starters, Survival].map((Chart, at) => <Chart key={at} {...insights} />) : [];
  const figures = [...charts, best];
  const door = <JoinCode event={event} tick={tick} large={view === "door"} />;

  return (
    <div class="projector">
      <Styles />
      <header>
        <Link href="/" class="brand">
          Omba
        </Link>
        <h1 dir="auto">{event.name}</h1>
        <Pending insights={insights} />
        <nav>
          {views.map((each) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => show(each)}>
              {t(`projector.view.${each}`)}
            </button>
          ))}
          {turns && (
            <>
              {" "}
              <button type="button" aria-pressed={paused} onClick={() => setPaused(!paused)}>
                {t("projector.pause")}
              </button>
              <button type="button" onClick={() => setTick(tick + 1)}>
                <span class="unseen">{t("projector.next")}</span>
                {pages > 1 && `${(tick % pages) + 1} / ${pages} `}›
              </button>
            </>
          )}
        </nav>
      </header>
      <main data-view={view}>
        {view === "door" && door}
        {view === "door" && (
          <Standings title={t("projector.players", { count: players.length })} players={page(players)} scored={false} />
        )}
        {view === "boards" && <Boards event={event} pairings={page(pairings)} boards={boards} />}
        {view === "standings" && <Standings title={roundName} players={page(players)} scored />}
        {view === "podium" && <Podium players={players} />}
        {view === "figures" && figures}
        {view !== "door" && view !== "figures" && (
          <div class="beside">
            {event.status !== "finished" && door}
            {view === "standings" ? best : <Standings title={roundName} players={leaders} scored />}
            {view === "podium" && best}
            {view === "standings" && charts[tick % charts.length]}
            {view === "boards" && figures[tick % figures.length]}
          </div>
        )}
        <Failures />
      </main>
    </div>
  );
}
