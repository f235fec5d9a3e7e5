import { useEffect, useState } from "preact/hooks";
import { ask } from "../../data/api/host";
import type { Hint } from "../../data/api/types";
import { readPosition } from "../../data/position";
import type { Choice } from "../../ui/board/useChoice";
import { moveName, type Names } from "../../ui/board/words";
import { percent, t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { useTask } from "../../ui/shell/useTask";
import { because, rivalName } from "./reasons";

/** A hint on request: it shows the best move's route on the board, and says why. */
export function useHint(position: string, choice: Choice | undefined, names: Names, onGiven?: () => void) {
  const task = useTask();
  const key = `${position} ${choice?.roll}`;
  const [given, give] = useState<Hint & { key: string }>();
  const hint = given?.key === key ? given : undefined;
  const move = choice?.moves.find((it) => it.move === hint?.move);
  const words = hint &&
    move && { title: t("hint.title", { move: moveName(move) }), detail: because(hint.reasons, names) };

  const [opened, open] = useState<Hint>();
  const refutation = hint && choice?.shown?.move === hint.move ? hint.refutation : undefined;
  const showing = refutation && opened === hint;
  const example = refutation && {
    title: t("hint.tempting", { move: moveName(refutation.tempting) }),
    detail: t(hint?.exact ? "hint.reply" : "hint.reply.about", {
      name: rivalName(refutation.seat, names),
      roll: refutation.roll,
      move: moveName(refutation.reply),
      chance: percent(refutation.chance),
    }),
  };
  function toggle() {
    open(showing ? undefined : hint);
    const said = showing ? words : example;
    announce(`${said?.title}. ${said?.detail}`);
  }

  useEffect(() => {
    if (!move || !hint) return;
    onGiven?.();
    choice?.show(move);
    announce(() => because(hint.reasons, names));
  }, [given]);
  useEffect(task.clear, [key]);

  const fetchHint = (roll: number) => task.run(async () => give({ key, ...(await ask("hint", { position, roll })) }));
  const thinking = task.busy ? { title: t("hint.button"), detail: t("chance.thinking") } : undefined;
  return {
    ask: refutation ? toggle : choice && (() => fetchHint(choice.roll)),
    label: t(showing ? "hint.back" : refutation ? "hint.why" : "hint.button"),
    safeFaces: showing ? refutation.safe_faces : undefined,
    /** What the board shows in place of the game: the tempting move made, and the route of the reply. */
    board: showing
      ? {
          position: readPosition(refutation.position),
          choice: undefined,
          trap: undefined,
          last: refutation.tempting,
          path: refutation.reply,
        }
      : undefined,
    trouble: task.trouble,
    words: thinking ?? (showing ? example : choice?.shown?.move === move?.move ? words : undefined),
  };
}
