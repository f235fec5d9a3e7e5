import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { navigate } from "wouter-preact/use-hash-location";
import type { LegalMove } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { isSimple } from "../../data/storage/values/settings";
import { TellButton } from "../../shared/invite/TellButton";
import { NoticeParts } from "../../shared/notices/parts";
import { isSlow } from "../../shared/table/slow";
import { describeTurn, standingIn } from "../../shared/table/words";
import { BigDie } from "../../ui/board/BigDie";
import { moveStep } from "../../ui/board/MovePrompt";
import { OutPrompt } from "../../ui/board/OutPrompt";
import { abridged, Prompt } from "../../ui/board/Prompt";
import type { Choice } from "../../ui/board/useChoice";
import { moveName, spentOn, sumOf } from "../../ui/board/words";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import type { Scene } from "./playback";
import { CorrectFace, RealDie } from "./RealDie";
import { awaitsPerson, waitWords } from "./slowTable";
import type { Game } from "./useGame";
import { WaitingPrompt } from "./WaitingPrompt";
import "./panel.css";

interface Props {
  game: Game;
  /** Opens the list of seats. */
  onSeats(): void;
}

/** The mover's panel: a line of words over Undo, the die and Hint. Where the next step is no roll, a button says it. */
export function PlayPanel({ game, onSeats }: Props) {
  const { table, scene, choice, hint } = game;
  const out = scene?.phase === "out";
  const aids = game.me.seats.length > 0 && !out;
  const { label, run, isDie } = choice ? { ...moveStep(choice), isDie: true } : mainAction(game);
  const die = <BigDie face={scene?.turn.roll ?? game.roll} spent={scene && spentOn(scene.turn, scene.travelled)} />;
  const main = (
    <PanelButton
      main={choice ? "choosing" : true}
      label={isDie && !choice ? t("table.rollDie") : undefined}
      onClick={run}
    >
      {isDie && die}
      <span class={isDie ? "unseen" : undefined}>{label}</span>
    </PanelButton>
  );
  const awaitsFriend = awaitsPerson(game) && !game.isMine(table.turn);
  const { NoticeOffer } = useContext(NoticeParts);
  return (
    <div class={isSlow(game) ? "turn-panel slow-table" : "turn-panel"}>
      <PlayPrompt game={game} onSeats={onSeats} figure={!isDie && die} />
      <div class="buttons">
        {out && game.isMine(scene.turn.seat) && <CorrectFace game={game} />}
        {aids && <PanelButton onClick={game.canUndo && game.undo}>{t("table.undo")}</PanelButton>}
        {NoticeOffer && awaitsFriend && isDie && !game.roll ? (
          <NoticeOffer connection={game}>{main}</NoticeOffer>
        ) : (
          main
        )}
        {awaitsFriend ? (
          <TellButton key={table.turn} id={table.id} name={game.names(table.turn)} />
        ) : (
          aids && table.hints && <PanelButton onClick={hint.ask}>{hint.label}</PanelButton>
        )}
      </div>
    </div>
  );
}

function PlayPrompt({ game, onSeats, figure }: Props & { figure: ComponentChildren }) {
  const { table, position, scene, choice, myTurn, last } = game;
  const mover = game.who(position.turn);
  if (choice) return <ChoicePrompt game={game} choice={choice} />;
  if (scene?.phase === "out") {
    const title = isSimple() ? t("out.who", mover) : describeTurn(scene.turn, mover);
    return <OutPrompt title={title} roll={scene.turn.roll as number} outlook={game.outlook} />;
  }
  if (scene) return <Prompt figure={figure} brief {...sceneWords(game, scene)} />;
  if (!myTurn) return <WaitingPrompt game={game} onSeats={onSeats} figure={figure} />;

  const title = t("turn.of", mover);
  if (table.dice === "entered")
    return (
      <Prompt tone="active" title={title} detail={<RealDie onFace={(face) => game.act({ action: "roll", face })} />} />
    );
  const detail = last && !game.isMine(last.seat) && describeTurn(last, game.who(last.seat));
  return <Prompt tone="active" brief title={title} detail={detail} note={abridged(() => waitWords(game))} />;
}

function ChoicePrompt({ game, choice }: { game: Game; choice: Choice }) {
  const { roll, why, shown, tapped } = choice;
  const advice = game.hint.words ?? game.doubt;
  if (why) return <Prompt tone="warning" brief {...why} />;
  if (advice) return <Prompt tone="active" {...advice} />;
  const task = game.you ? t("move.spend", { roll }) : t("turn.rolled", { ...game.who(game.position.turn), roll });
  const title = tapped ? t("move.again") : task;
  return (
    <Prompt
      tone="active"
      brief
      title={title}
      detail={shown && routeWords(shown)}
      note={abridged(() => waitWords(game))}
    />
  );
}

const routeWords = (move: Pick<LegalMove, "origin" | "end" | "route">) => `${moveName(move)}: ${sumOf(move)}`;

function sceneWords(game: Game, { turn, phase }: Scene) {
  const { seat, roll, origin, route } = turn;
  const who = turn.stand_in ? standingIn(game.who(seat)) : game.who(seat);
  const end = route.at(-1)?.square;
  if (phase === "rolling" || !end || !roll) return { title: t("turn.of", who) };
  return { title: t("turn.rolled", { ...who, roll }), detail: routeWords({ origin, end, route }) };
}

export function mainAction(game: Game) {
  const { table, scene, position, playback, myTurn, isMine, isBot, act } = game;
  if (game.othersWentOn) return { label: t("out.result"), run: playback.skip };
  if (scene?.phase === "out") {
    const { seats } = readPosition(scene.turn.position);
    const next = seats.length === 1 ? "out.result" : seats.some(isMine) ? "out.continue" : "out.watch";
    return { label: t(next), run: playback.proceed };
  }
  if (game.replaced) return { label: t("standIn.return"), run: () => act({ action: "return" }) };
  if (game.mayStandIn && !scene) {
    return { label: t("standIn.offer"), run: () => act({ action: "stand_in", seat: table.turn }) };
  }
  if (position.seats.every(isBot)) return { label: t("table.skip"), run: playback.skip };
  if (table.event && !game.me.seats.length)
    return { label: t("event.back"), run: () => navigate(`/event/${table.event}`) };
  if (!position.seats.some(isMine)) return { label: t("table.watching") };
  if (myTurn && table.dice === "entered") return { label: t("table.enterFace") };
  return { label: t("table.roll"), isDie: true, run: myTurn && (() => act({ action: "roll" })) };
}
