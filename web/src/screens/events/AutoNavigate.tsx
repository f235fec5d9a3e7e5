import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { type OmbaEvent, useEvent, whoAt } from "../../data/api/events";
import { useAnswer } from "../../data/api/useAnswer";
import { heldGame, heldMatch, keepToken } from "../../data/storage/matches";
import { amendEvent, type KeptEvent, mayGoOn, pupilPlaces } from "../../data/storage/values/events";
import { player } from "../../data/storage/values/players";
import { isAttended, noteActivity } from "./attendance";
import { noteDeletion } from "./deletion";
import { pupilAt } from "./membership";
import { placeOf } from "./standings";

/** How long a player stays at a finished game: once they have seen its result, and if they never ask to. */
const RESULT_MS = 5000;
const UNSEEN_RESULT_MS = 15_000;

/** The event in which this browser plays. */
export const followed = signal<OmbaEvent | undefined>(undefined);

/** Takes a player to each new board of their event, from whatever screen they are on. */
export function AutoNavigate() {
  const [path] = useLocation();
  const places = pupilPlaces().filter(isAttended);
  const kept = places.find(({ id }) => path === `/event/${id}`) ?? places.find(mayGoOn);
  // Another event's screen, or a private link, is never taken away.
  const elsewhere = path.startsWith("/event/") && path.replace(/\/screen$/, "") !== `/event/${kept?.id}`;
  return kept && !elsewhere ? <Following key={kept.token} kept={kept} /> : null;
}

function Following({ kept }: { kept: KeptEvent }) {
  const { id, token } = kept;
  const [path, navigate] = useLocation();
  const { event, refusal } = useEvent(id, token, { quiet: path !== `/event/${id}`, player: kept.player });
  const table = event && placeOf(event, kept.player as string).game?.table;
  const isShutOut = refusal?.code === "bad_token";
  const me = useAnswer(isShutOut ? "refused" : event && `${table}`, () => whoAt(id, token), { quiet: true });
  // Each tab goes by itself, as the one that would go first may be hidden.
  const [lastTable, setLastTable] = useState(kept.table);
  const atLastTable = path === `/table/${lastTable}`;
  useFinish(kept, event);

  useEffect(() => {
    followed.value = event;
  }, [event]);

  const pupil = event && pupilAt(event, kept);
  useEffect(() => {
    if (pupil) amendEvent(id, { pupil });
  }, [pupil]);

  // A pupil who waits for the others touches nothing, so each game that ends counts as activity.
  const results = event?.players.reduce((sum, { played, points }) => sum + played + points, 0);
  useEffect(() => {
    if (event && !document.hidden) noteActivity();
  }, [event?.round, results]);

  // A locked event refuses a token that it knows only if its player has been removed.
  const removed = isShutOut ? me.value : event?.players.some((it) => it.id === kept.player && it.removed);
  const gone =
    refusal?.code === "no_table" ? "deleted" : removed ? "removed" : me.refusal?.code === "bad_token" && "moved";
  useEffect(() => {
    if (!gone) return;
    if (!kept.finishedAt || atLastTable) navigate(`/event/${id}`);
    if (gone === "deleted") noteDeletion(player.value.id, kept).catch(() => {});
    else amendEvent(id, { gone });
  }, [gone]);

  // A page that has just been opened goes to its board too, unless it was opened at another table.
  const justOpened = useRef(!path.startsWith("/table/"));
  const isNew = table !== lastTable;
  const resultSeen = heldGame(lastTable ?? "")?.resultSeen;
  useEffect(() => {
    if (!me.value || gone) return;
    const due = isNew || justOpened.current;
    justOpened.current = false;
    if (!table) return;
    const keeping = heldMatch(table)?.token !== token && keepToken(table, token);
    if (!due) return;
    const go = async () => {
      await keeping;
      setLastTable(table);
      amendEvent(id, { table });
      if (path !== `/table/${table}`) navigate(`/table/${table}`, { replace: atLastTable });
    };
    if (!atLastTable) return void go();
    const timer = setTimeout(go, resultSeen ? RESULT_MS : UNSEEN_RESULT_MS);
    return () => clearTimeout(timer);
  }, [me.value, isNew, path, resultSeen]);
  return null;
}

/** Notes whether an event has finished, for the first screen. */
export function useFinish({ id, finishedAt }: KeptEvent, event: OmbaEvent | undefined): void {
  useEffect(() => {
    if (event) amendEvent(id, { finishedAt: event.status === "finished" ? (finishedAt ?? Date.now()) : undefined });
  }, [event?.status]);
}
