import { useEffect, useState } from "preact/hooks";
import { type Refusal, root } from "../../data/api/client";
import { RETRY_MS, transient } from "../../data/api/failures";
import { hostAt } from "../../data/api/host";
import { BROWSER, isOver, isShared, lastGame, type Match, SOME_SERVER, waitsForPlayer } from "../../data/storage/match";
import { matchesOf } from "../../data/storage/matches";
import { sync } from "../../data/storage/sync";
import { player } from "../../data/storage/values/players";

export const goesOn = (match: Match) => !isOver(match) || !lastGame(match).resultSeen;

export const isElsewhere = ({ home }: Match) => home !== BROWSER && !hostAt(home);

export const waits = (match: Match) => !isElsewhere(match) && waitsForPlayer(lastGame(match));

const hasCard = (match: Match) =>
  !match.unseated && match.home !== SOME_SERVER && !(isOver(match) && (lastGame(match).deleted || isElsewhere(match)));

/** The matches that have a card: those that wait for the player, then the unfinished, each the latest first. */
export const listedMatches = () =>
  matchesOf()
    .filter(hasCard)
    .sort((a, b) => Number(waits(b)) - Number(waits(a)) || Number(goesOn(b)) - Number(goesOn(a)));

/** The match that waits for the player, or else their latest unfinished one on this device. */
export const matchToResume = () =>
  listedMatches().find((it) => waits(it) || (!isOver(it) && !isElsewhere(it) && !isShared(lastGame(it))));

function mayChange(match: Match): boolean {
  const game = lastGame(match);
  return game.summary?.status !== "finished" || (!game.summary.rematch && isShared(game));
}

/** Keeps the player's matches up to date for as long as they are shown. Says why not, if it can't. */
export function useLiveMatches(): Refusal | undefined {
  const [refusal, setRefusal] = useState<Refusal>();
  const ask = (matches: Match[]) => sync(matches).then(() => setRefusal(undefined), setRefusal);
  useEffect(() => void ask(matchesOf()), [player.value.id]);
  useEffect(() => {
    const timer = transient(refusal) && setTimeout(() => ask(matchesOf()), RETRY_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  const watched = listedMatches().filter(mayChange);
  const heldAt = (home: string) =>
    watched.flatMap((it) => (it.home === home ? [{ id: lastGame(it).id, token: it.token as string }] : []));
  const onChange = (ids: string[]) => ids.length && ask(matchesOf().filter((it) => ids.includes(lastGame(it).id)));
  useEffect(() => {
    const stops = [BROWSER, root]
      .filter((home) => heldAt(home).length)
      .map((home) => hostAt(home)?.watchGames(heldAt(home), onChange));
    return () => stops.forEach((stop) => void stop?.());
  }, [player.value.id, String(watched.map((it) => `${it.home} ${lastGame(it).id} ${it.token}`).sort())]);
  return refusal;
}
