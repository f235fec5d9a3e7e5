import { Link } from "wouter-preact";
import type { Refusal } from "../../data/api/client";
import { linkTo } from "../../data/api/links";
import type { Seat } from "../../data/api/types";
import { useHistoryState } from "../../data/storage/historyState";
import { writeGames } from "../../data/storage/linkedGames";
import { endsMatch, type Game, lastGame, type Match, type Summary, seatIn } from "../../data/storage/match";
import { namesAt } from "../../shared/table/names";
import { SeatMark } from "../../ui/board/Cube";
import { allOf, explain, type Key, t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { rivalOf } from "../../ui/rivals/rivals";
import { goesOn, isElsewhere, listedMatches, useLiveMatches, waits } from "./useMatches";

const AT_FIRST = 4;

/** The player's matches, with a card each. All that wait for the player are in sight. */
export function GameList() {
  const [wanted, setListed] = useHistoryState("listed", AT_FIRST);
  const refusal = useLiveMatches();
  const all = listedMatches();
  const waiting = all.filter(waits).length;
  const listed = Math.max(wanted, waiting);
  if (!all.length) return null;
  return (
    <section class="column" aria-label={t("games.title")}>
      <p role="status" class="games-waiting">
        {waiting > 0 && t("games.forYou", { count: waiting })}
      </p>
      {all.slice(0, listed).map((match) => (
        <GameCard key={match.games[0]?.id} match={match} refusal={refusal} />
      ))}
      {all.length > listed && (
        <button type="button" class="quiet" onClick={() => setListed(listed + 2 * AT_FIRST)}>
          {t("games.more")}
        </button>
      )}
    </section>
  );
}

function GameCard({ match, refusal }: { match: Match; refusal?: Refusal }) {
  const last = lastGame(match);
  // A game that has only just begun is known by the one before.
  const known = match.games.findLast(({ summary }) => summary);
  const summary = known?.summary;
  const rival = summary?.players.map(({ kind, level }) => kind === "bot" && rivalOf(level)).find(Boolean);
  const status = isElsewhere(match)
    ? t("games.elsewhere", { address: String(match.home).replace(/^https?:\/\//, "") })
    : known && summary
      ? statusOf(known, summary)
      : refusal
        ? explain(refusal)
        : "…";
  const content = (
    <>
      <strong>{t(goesOn(match) ? "games.resume" : "games.open")}</strong>
      {rival ? <Face rival={rival} /> : <SeatMark seat={summary?.seats[0] ?? "S"} out={!summary} />}
      <span>
        <b>{known ? titleOf(known) : "…"}</b>
        <small>{status}</small>
      </span>
    </>
  );
  const token = [match.token, writeGames(match.games)].filter(Boolean).join("/");
  return isElsewhere(match) ? (
    <a href={linkTo(`${match.home}/`, "table", last.id, token)} class="card game-card">
      {content}
    </a>
  ) : (
    <Link href={`/table/${last.id}`} class={waits(match) ? "card game-card waits" : "card game-card"}>
      {content}
    </Link>
  );
}

/** Who else plays. The button that resumes a game has its own `wording`. */
export function titleOf(game: Game, wording?: Key): string {
  const [seats, you] = [game.summary?.players ?? [], seatIn(game)];
  const names = namesAt({ seats }, you);
  const others = allOf(
    seats.filter(({ seat, kind }) => seat !== you && kind !== "open").map(({ seat }) => names(seat)),
  );
  if (!others) return t("lobby.invite");
  return you || wording ? t(wording ?? "games.with", { names: others }) : others;
}

function statusOf(game: Game, { players, status, turn, winner, length, rematch, event }: Summary): string {
  const you = seatIn(game);
  const who = (seat: Seat) => ({ name: namesAt({ seats: players }, you)(seat), you: seat === you });
  const ownFirst = players.toSorted((a, b) => Number(b.seat === you) - Number(a.seat === you));
  const wins = ownFirst.map(({ wins = 0 }) => wins);
  const score = length && wins.some(Boolean) ? ` · ${wins.join("–")}` : "";
  if (status === "waiting") return t("games.waiting");
  if (status === "playing") return (turn ? t("turn.of", who(turn)) : "…") + score;
  // The result of a game that hasn't been watched to its end stays a surprise.
  const opensNext = rematch && !endsMatch(game);
  if (!game.resultSeen && !opensNext) return t("games.unseen");
  if (!endsMatch(game)) return t("result.nextGame") + score;
  return (winner ? t("result.winner", who(winner)) : t(event ? "event.cutOff" : "result.limit")) + score;
}
