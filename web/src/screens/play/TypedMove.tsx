import { useState } from "preact/hooks";
import { Refusal } from "../../data/api/client";
import type { Problem } from "../../data/api/types";
import { FACES } from "../../data/position";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { mainAction } from "./PlayPanel";
import type { Game } from "./useGame";

/** Plays by text alone: a move, a real die's face, or just Enter for the main button or the list of moves. */
export function TypedMove({ game }: { game: Game }) {
  const [text, setText] = useState("");

  function enter(typed: string) {
    const face = FACES.find((it) => `${it}` === typed);
    if (face) return game.act({ action: "roll", face });
    const problem: Partial<Problem> = { code: "invalid", reason: "bad_roll", facts: { value: typed } };
    game.task.run(() => Promise.reject(new Refusal(problem as Problem)));
  }

  function submit(event: Event) {
    event.preventDefault();
    const typed = text.trim();
    setText("");
    if (game.choice && typed) game.act({ action: "move", move: typed });
    else if (game.choice) announce(t("typed.moves", { moves: game.choice.moves.map(({ move }) => move).join(", ") }));
    else if (game.myTurn && game.table.dice === "entered" && typed) enter(typed);
    else (mainAction(game).run || (() => announce(t("turn.of", game.who(game.position.turn)))))();
  }

  return (
    <form class="typed-move" onSubmit={submit}>
      <input
        type="text"
        aria-label={t("typed.label")}
        placeholder={t("typed.label")}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        maxLength={20}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </form>
  );
}
