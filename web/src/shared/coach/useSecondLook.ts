import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../data/api/host";
import type { Action, Seat, Table, Verdict } from "../../data/api/types";
import { isCoaching, python } from "../../data/python/status";
import { forgetChoicesFrom, heldGame, noteFirstChoice } from "../../data/storage/matches";
import { ownerAt } from "../../data/storage/seated";
import type { Choice } from "../../ui/board/useChoice";
import type { Words } from "../../ui/board/words";
import { type Key, percent, t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";

/** After this, the move is sent unchecked. In a slow browser, the coach's worker may still be starting. */
const PATIENCE_MS = SITE ? 30_000 : 2500;
/** After this, the player is told why the move waits. */
const SLOW_MS = 1000;
/** The second half of a double click must not play the move that was just questioned. */
const DOUBLE_CLICK_MS = 400;

const wait = (ms: number) => new Promise<undefined>((done) => setTimeout(done, ms));

const doubting = ({ loss, exact, idea }: Verdict): Words => ({
  title: t("coach.title"),
  detail: t(exact ? "coach.cost" : "coach.about", { loss: percent(loss), idea: idea ? t(`idea.${idea}`) : "" }),
});

/** Has the coach check each move before it is sent, and warns of a serious mistake at most once in a turn. */
export function useSecondLook(
  table: Table,
  isCoached: (seat: Seat) => boolean,
  send: (action: Action) => unknown,
  choice: () => Choice | undefined,
  tell: (words: string) => void,
) {
  const turn = table.turns.length;
  const owner = ownerAt(table.id, table.turn);
  const key = `${turn} ${table.position} ${table.roll}`;
  const latest = useRef({ key, send, choice });
  latest.current = { key, send, choice };
  const holding = useRef<string>();
  const [doubt, setDoubt] = useState<Verdict & { key: string }>();

  const isOn = table.seats.some(({ seat }) => isCoached(seat)) && table.hints && table.status === "playing";
  useEffect(() => {
    if (!isOn) return;
    isCoaching.value = true;
    // Any question starts the coach, and loads what this game needs.
    ask("analysis", { position: table.start }).catch(() => {});
    return () => {
      isCoaching.value = false;
    };
  }, [isOn, python.value.state]);

  function say(key: Key) {
    announce(() => t(key));
    tell(t(key));
  }

  async function judge(roll: number, move: string) {
    const asked = ask("verdict", { position: table.position, roll, move }).catch(() => undefined);
    const slow = setTimeout(() => say("coach.checking"), SLOW_MS);
    const verdict = await Promise.race([asked, wait(PATIENCE_MS)]);
    clearTimeout(slow);
    if (latest.current.key !== key) return;
    if (verdict) tell("");
    else say("coach.unchecked");
    const choice = latest.current.choice();
    const questioned = verdict?.idea && choice?.moves.find((it) => it.move === verdict.move);
    if (!questioned) return latest.current.send({ action: "move", move });
    // Stored before the warning shows, so that a reload can't lose it.
    await noteFirstChoice(owner, table.id, turn, questioned.move);
    choice?.show(questioned);
    setDoubt({ ...verdict, key });
    announce(() => Object.values(doubting(verdict)).join(" "));
    await wait(DOUBLE_CLICK_MS);
  }

  async function act(action: Action) {
    if (action.action === "roll" || action.action === "correct") forgetChoicesFrom(table.id, turn);
    if (action.action !== "move") return send(action);
    if (holding.current === key) return;
    const warned = doubt?.key === key || (owner && heldGame(table.id, owner)?.firstChoices[turn]);
    if (!isOn || !isCoached(table.turn) || !table.roll || table.moves.length < 2 || warned) return send(action);
    holding.current = key;
    await judge(table.roll, action.move).finally(() => {
      if (holding.current === key) holding.current = undefined;
    });
  }

  return { act, words: (shown?: string) => (doubt?.key === key && shown === doubt.move ? doubting(doubt) : undefined) };
}
