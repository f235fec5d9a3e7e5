import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { spotOf } from "../../data/position";
import { durationOf } from "../../data/storage/values/settings";
import { describeTurn } from "../../shared/table/words";
import { throwDie } from "../../ui/board/BigDie";
import { whyOut } from "../../ui/board/OutPrompt";
import { whereTo } from "../../ui/board/words";
import { allOf, t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { moveFocusTo } from "../../ui/shell/keyboard";
import { cue } from "../../ui/shell/sound";
import { hasEnding } from "./Ending";
import { resultOf } from "./ResultPanel";
import type { Game } from "./useGame";
import { useSkipAnimation } from "./useSkipAnimation";

const MAIN_BUTTON = ".panel .main, .real-die button";

/** What happens by itself as the game is shown: announcements, sounds, the keyboard's focus and automatic rolls. */
export function useCues(game: Game): void {
  const { table, myTurn, roll, scene, outlook, finished, browsing, who, turns } = game;
  const arriving = useRef(true);
  const toRoll = myTurn && !roll;
  useSkipAnimation(game);

  useEffect(() => {
    if (!toRoll) return;
    announce(t("turn.of", who(table.turn)));
    if (game.last ? !game.isMine(game.last.seat) : !game.allHere) cue("yours");
    moveFocusTo(MAIN_BUTTON);
  }, [toRoll, table.turn]);

  // Opening the table, or coming back to its tab, is returning.
  useEffect(() => {
    const comeBack = () => game.replaced && !document.hidden && game.act({ action: "return" });
    if (arriving.current) comeBack();
    arriving.current = false;
    document.addEventListener("visibilitychange", comeBack);
    return () => document.removeEventListener("visibilitychange", comeBack);
  }, [game.replaced, table.version]);

  const autoRoll = toRoll && !browsing && game.aidsAt(table.turn).autoRoll && table.dice === "drawn" && !game.offline;
  useEffect(() => {
    if (!autoRoll) return;
    const timer = setTimeout(() => game.act({ action: "roll" }), durationOf("rolling"));
    return () => clearTimeout(timer);
  }, [autoRoll, table.version]);

  useEffect(() => {
    if (!myTurn || !roll) return;
    const origins = new Set(table.moves.map(({ origin }) => t("move.origin", { origin: spotOf(origin) })));
    announce(t("turn.choices", { ...who(table.turn), roll, origins: allOf([...origins]) }));
    if (game.choice?.chosen) announce(whereTo(game.choice.chosen, game.choice.moves));
  }, [myTurn, roll, turns.length]);
  // Before it is drawn, or the face would show ahead of its throw.
  useLayoutEffect(() => {
    if (myTurn && roll) throwDie();
  }, [myTurn, roll, turns.length]);

  // Browsing swaps the panel, and the button that had the focus goes with it. A choice leads to the board itself.
  useEffect(() => {
    if (!game.choice) moveFocusTo(MAIN_BUTTON);
  }, [browsing]);

  const goingOut = scene?.phase === "out" ? scene.turn : undefined;
  useEffect(() => {
    if (!goingOut) return;
    announce(describeTurn(goingOut, who(goingOut.seat)));
    moveFocusTo(MAIN_BUTTON);
  }, [goingOut]);
  useEffect(() => {
    if (goingOut && outlook) announce(() => whyOut(outlook));
  }, [goingOut, outlook?.position]);

  useEffect(() => {
    if (!finished) return;
    announce(resultOf(game));
    const won = table.winner && game.isMine(table.winner);
    if (game.justEnded && won) cue(hasEnding(game) ? "victory" : "win");
    else if (game.justEnded && game.you && hasEnding(game)) cue("defeat");
    moveFocusTo(MAIN_BUTTON);
  }, [finished]);
}
