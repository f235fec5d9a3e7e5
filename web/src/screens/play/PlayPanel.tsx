import { navigate } from "wouter-preact/use-hash-location";
import { readPosition } from "../../data/position";
import { describeTurn, standingIn } from "../../shared/table/words";
import { BigDie, DieButton } from "../../ui/board/BigDie";
import { MoveButton, MovePrompt } from "../../ui/board/MovePrompt";
import { OutPrompt } from "../../ui/board/OutPrompt";
import { Prompt } from "../../ui/board/Prompt";
import { moveName, sumOf } from "../../ui/board/words";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import type { Scene } from "./playback";
import { CorrectFace, RealDie } from "./RealDie";
import type { Game } from "./useGame";
import { WaitingPrompt } from "./WaitingPrompt";

interface Props {
  game: Game;
  /** Opens the list of seats. */
  onSeats(): void;
}

/** The prompt and the buttons while the game goes on. */
export function PlayPanel({ game, onSeats }: Props) {
  const seated = game.me.seats.length > 0;
  const outByEntry =
    game.scene?.phase === "out" && game.isMine(game.scene.turn.seat) && game.table.entered_face !== null;
  return (
    <>
      <PlayPrompt game={game} onSeats={onSeats} />
      <div class="buttons">
        {outByEntry && <CorrectFace game={game} />}
        {seated && !outByEntry && <PanelButton onClick={game.canUndo && game.undo}>{t("table.undo")}</PanelButton>}
        {game.table.hints && seated && !outByEntry && (
          <PanelButton onClick={game.hint.ask}>{game.hint.label}</PanelButton>
        )}
        <MainButton game={game} />
      </div>
    </>
  );
}

function PlayPrompt({ game, onSeats }: Props) {
  const { table, position, scene, choice, myTurn, last, you } = game;
  const mover = game.who(position.turn);
  if (choice) {
    const opening = you ? {} : { title: t("turn.rolled", { ...mover, roll: choice.roll }) };
    const advice = game.hint.words ?? game.doubt;
    return <MovePrompt position={position} choice={choice} safe={false} opening={opening} advice={advice} />;
  }
  if (scene?.phase === "out") {
    return (
      <OutPrompt title={describeTurn(scene.turn, mover)} roll={scene.turn.roll as number} outlook={game.outlook} />
    );
  }

  if (scene) return <ScenePrompt game={game} scene={scene} />;
  if (!myTurn) return <WaitingPrompt game={game} onSeats={onSeats} />;

  const title = t("turn.of", mover);
  if (table.dice === "entered")
    return (
      <Prompt tone="active" title={title} detail={<RealDie onFace={(face) => game.act({ action: "roll", face })} />} />
    );
  const die = <DieButton onClick={() => game.act({ action: "roll" })} />;
  const detail = last && !game.isMine(last.seat) ? describeTurn(last, game.who(last.seat)) : t("table.tapDie");
  return <Prompt tone="active" figure={die} title={title} detail={detail} />;
}

function ScenePrompt({ game, scene }: { game: Game; scene: Scene }) {
  const { seat, roll, origin, route } = scene.turn;
  const who = scene.turn.stand_in ? standingIn(game.who(seat)) : game.who(seat);
  const end = route.at(-1)?.square;
  if (scene.phase === "rolling" || !end || !roll) {
    return <Prompt figure={<BigDie face={roll} />} title={t("turn.of", who)} />;
  }
  return (
    <Prompt
      figure={<BigDie face={roll} />}
      title={t("turn.rolled", { ...who, roll })}
      detail={`${moveName({ origin, end })}: ${sumOf({ route })}`}
    />
  );
}

function MainButton({ game }: { game: Game }) {
  if (game.choice) return <MoveButton choice={game.choice} />;
  const { label, run } = mainAction(game);
  return (
    <PanelButton main onClick={run}>
      {label}
    </PanelButton>
  );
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
  return { label: t("table.roll"), run: myTurn && (() => act({ action: "roll" })) };
}
