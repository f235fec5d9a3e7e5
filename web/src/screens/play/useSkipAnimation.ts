import { useEffect, useRef } from "preact/hooks";
import type { Game } from "./useGame";

/** While a turn is being shown, a tap on the board or the prompt ends it. Roll catches up with the table, and rolls. */
export function useSkipAnimation(game: Game): void {
  const latest = useRef(game);
  latest.current = game;
  const showing = game.scene !== undefined && game.scene.phase !== "out";

  useEffect(() => {
    if (!showing) return;
    const since = performance.now();

    async function hurry({ target, timeStamp }: MouseEvent) {
      // The tap that played the move may be reported after the move's answer.
      if (timeStamp < since) return;
      const { playback } = latest.current;
      if ((target as Element).closest(".board, .prompt")) return playback.hurry("turn");
      if (!(target as Element).closest('.panel .main[aria-disabled="true"]')) return;
      playback.hurry("all");
      await new Promise((drawn) => setTimeout(drawn));
      const { myTurn, roll, table, act } = latest.current;
      if (myTurn && !roll && table.dice === "drawn") act({ action: "roll" });
    }

    addEventListener("click", hurry);
    return () => removeEventListener("click", hurry);
  }, [showing]);
}
