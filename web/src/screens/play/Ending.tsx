import { useEffect, useRef } from "preact/hooks";
import { useOutlook } from "../../data/api/outlook";
import type { MatchStars, Seat } from "../../data/api/types";
import { useAnswer } from "../../data/api/useAnswer";
import { readPosition } from "../../data/position";
import { askStars } from "../../data/storage/assessing";
import { awaitsJudging, isOver, isWhole, type Match, rivalIn, starRival } from "../../data/storage/match";
import { heldMatch } from "../../data/storage/matches";
import { playerAt } from "../../data/storage/seated";
import { starsFrom } from "../../data/storage/stars";
import { because } from "../../shared/coach/reasons";
import { playRival } from "../../shared/setup/plan";
import { SeatMark } from "../../ui/board/Cube";
import { Picture } from "../../ui/board/Picture";
import { type Key, t } from "../../ui/language";
import { Backdrop } from "../../ui/rivals/Backdrop";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, type Rival, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import { PanelButton } from "../../ui/shell/buttons";
import { Confetti } from "../../ui/shell/Confetti";
import { ErrorMessage } from "../../ui/shell/fields";
import { cue } from "../../ui/shell/sound";
import { resultOf, Score } from "./ResultPanel";
import { ReviewLink } from "./ReviewLink";
import type { Game } from "./useGame";
import { useRematch } from "./useRematch";
import "./ending.css";

/** When the first star lands, and how long after it each of the others does. */
const STAR_MS = { first: 700, next: 350 };

/** A match has an ending of its own, and so has a single game against a rival. */
export const hasEnding = ({ table, finished, browsing, you }: Game) =>
  finished &&
  !browsing &&
  !table.event &&
  Boolean(table.match ? table.match_winner : table.winner && you && rivalIn(table.seats));

export function Ending({ game }: { game: Game }) {
  const { table, you, task } = game;
  const { goOn, news, secondChances, seatsButton, dialogs } = useRematch(game);
  const winner = table.winner as Seat;
  const won = game.isMine(winner);
  const rival = you && rivalIn(table.seats);
  const praised = you ?? (won ? winner : undefined);
  const match = heldMatch(table.id, playerAt(table.id, you ?? winner)?.id);
  const question =
    match && isOver(match) && praised ? `${praised} ${match.games.filter((it) => it.result).length}` : undefined;
  const rating = useAnswer(question, () => askStars(match as Match, praised as Seat), { quiet: true }).value;
  const forStars = match && starRival(match);
  const next = rival && won && table.match ? RIVALS[RIVALS.indexOf(rival) + 1] : undefined;
  const again = table.rematch
    ? t("result.nextGame")
    : rival && table.match
      ? t("end.again", { name: rivalName(rival) })
      : t("result.rematch");

  return (
    <div class="ending">
      {won && <Confetti />}
      <Backdrop>
        {forStars ? (
          <LandingStars owner={match.player} rival={forStars} heard={game.justEnded} />
        ) : (
          <span class="trophy">
            <SeatMark seat={winner} />
          </span>
        )}
        <h1>{resultOf(game)}</h1>
        <Score game={game} />
        {forStars && <small role="status">{aboutStars(match, forStars)}</small>}
      </Backdrop>
      {rival && (
        <p class="card words-of-rival">
          <Face rival={rival} mood={won ? "glad" : "calm"} />
          <q>{t(won ? (`end.beaten.${rival}` as Key) : comfort(game, rating))}</q>
        </p>
      )}
      {rating?.best && praised && <BestMove game={game} seat={praised} best={rating.best} />}
      <div class="panel">
        {news && <p role="status">{news}</p>}
        <ErrorMessage>{task.trouble}</ErrorMessage>
        {next ? (
          <PanelButton main onClick={() => task.run(() => playRival(next))}>
            <Face rival={next} />
            {t("end.next", { name: rivalName(next) })}
          </PanelButton>
        ) : (
          goOn && (
            <PanelButton main onClick={goOn}>
              {again}
            </PanelButton>
          )
        )}
        {secondChances}
        <div class="buttons">
          {next && goOn && <PanelButton onClick={goOn}>{again}</PanelButton>}
          {!(rival && table.match) && seatsButton}
          <ReviewLink game={game} />
        </div>
      </div>
      {dialogs}
    </div>
  );
}

/** The stars that are left to earn, or why that isn't known. */
function aboutStars(match: Match, rival: Rival): string {
  const [won, ...goodPlay] = starsFrom(rival, match.player);
  const count = goodPlay.filter((has) => !has).length;
  if (count && awaitsJudging(match)) return t("end.stars.pending");
  if (count && isOver(match) && !isWhole(match)) return t("end.stars.partial");
  return [!won && t("end.stars.win"), count && t("end.stars.play", { count })].filter(Boolean).join(" ");
}

/** What a rival who has won says. Praise is only for play that the engine found good. */
function comfort({ table, you }: Game, rating: MatchStars | undefined): Key {
  if (table.match && rating?.stars.includes(true)) return "end.praise";
  const wins = table.seats.find(({ seat }) => seat === you)?.wins;
  return wins && wins + 1 === table.match ? "end.close" : "end.thanks";
}

function LandingStars({ owner, rival, heard }: { owner: string; rival: Rival; heard: boolean }) {
  const earned = starsFrom(rival, owner);
  const timers = useRef<number[]>([]);
  useEffect(() => {
    for (const [star, has] of earned.entries())
      if (has && heard)
        timers.current[star] ??= window.setTimeout(() => cue("star"), STAR_MS.first + star * STAR_MS.next);
  }, [String(earned)]);
  useEffect(() => () => timers.current.forEach(clearTimeout), []);
  return (
    <div style={{ "--first": `${STAR_MS.first}ms`, "--next": `${STAR_MS.next}ms` }}>
      <Stars earned={earned} />
    </div>
  );
}

function BestMove({ game, seat, best }: { game: Game; seat: Seat; best: NonNullable<MatchStars["best"]> }) {
  const move = useOutlook(best.position)?.moves.find((it) => it.roll === best.roll && it.move === best.move);
  return (
    <section class="card best-move">
      <Picture position={readPosition(best.position)} viewer={game.viewer} path={move} />
      <div>
        <h2>{t("end.best", game.who(seat))}</h2>
        <p>
          {t("end.best.when", { game: best.game + 1, alone: !game.table.match, roll: best.roll })}{" "}
          {because(best.reasons.slice(0, 1), game.names)}
        </p>
      </div>
    </section>
  );
}
