import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useOutlook } from "../../data/api/outlook";
import type { PlayedTurn, Seat, Table } from "../../data/api/types";
import { readPosition } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { heldGame, markHelped, markSeen } from "../../data/storage/matches";
import { ownerAt } from "../../data/storage/seated";
import { useHint } from "../../shared/coach/useHint";
import { useSecondLook } from "../../shared/coach/useSecondLook";
import { useStandIn } from "../../shared/invite/useStandIn";
import { namesAt, soleSeat } from "../../shared/table/names";
import { useActions } from "../../shared/table/useActions";
import type { Connection } from "../../shared/table/useTable";
import { describeTurn } from "../../shared/table/words";
import { type Choice, useChoice } from "../../ui/board/useChoice";
import { useReach } from "../../ui/board/useReach";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";
import { createPlayback } from "./playback";
import { useFaceMoves } from "./useFaceMoves";
import { useNote } from "./useNote";
import { useSeated } from "./useSeated";

/** Whoever comes back to more unseen turns than this is shown only the last of them. */
const MOST_REPLAYED = 8;

function turnsSeen({ id, turns }: Table): number {
  return Math.max(heldGame(id)?.seen ?? turns.length, turns.length - MOST_REPLAYED);
}

export type Game = ReturnType<typeof useGame>;

/** A table as the player sees it: at the turn being shown, with what they can do there. */
export function useGame(connection: Connection) {
  const { table, me, token } = connection;
  const you = soleSeat(me.seats);
  const names = namesAt(table, you);
  const who = (seat: Seat) => ({ name: names(seat), you: seat === you });
  const isMine = (seat: Seat) => me.seats.includes(seat);
  const isBot = (seat: Seat) => table.seats.some((it) => it.seat === seat && it.kind === "bot");

  // Going out waits to be read by its own player, and by anyone still in who keeps no distant friend waiting.
  const allHere = table.seats.every(({ seat }) => isMine(seat) || isBot(seat));
  const reads = (turn: PlayedTurn) => isMine(turn.seat) || (allHere && readPosition(turn.position).seats.some(isMine));
  const latest = useRef({ reads, who });
  latest.current = { reads, who };
  const { note, tell } = useNote();
  const playback = useMemo(
    () =>
      createPlayback(table, turnsSeen(table), {
        reads: (turn) => latest.current.reads(turn),
        onTurn(turn) {
          const words = () => describeTurn(turn, latest.current.who(turn.seat));
          if (!turn.text.endsWith("out")) announce(words);
          if (turn.roll === null) tell(words());
        },
      }),
    [],
  );
  useLayoutEffect(() => playback.update(table), [table.version]);
  useEffect(() => playback.stop, []);

  const { turns, scene, roll } = playback.shown.value;
  const [browsed, browse] = useHistoryState<number | undefined>("browsed", undefined);
  const browsing = browsed !== undefined;
  const count = Math.min(browsed ?? turns.length, turns.length);
  const last = turns[count - 1];
  const positionText = last?.position ?? table.start;
  const position = readPosition(positionText);

  const standIn = useStandIn(connection);
  const caughtUp = !scene && turns.length === table.turns.length && roll === table.roll;
  const finished = caughtUp && table.status === "finished";
  const myTurn = caughtUp && table.status === "playing" && isMine(table.turn) && !standIn.replaced;

  useEffect(() => {
    if (token) markSeen(table.id, turns.length, finished);
  }, [turns.length, finished]);

  const [seenToEnd] = useState(() => finished && heldGame(table.id)?.resultSeen !== false);

  const { task, act: send } = useActions(connection);
  const seated = useSeated(table, you, position.turn);
  const isCoached = (seat: Seat) => isMine(seat) && seated.aidsAt(seat).coach;
  const coach = useSecondLook(table, isCoached, send, (): Choice | undefined => choice, tell);
  const { act } = coach;
  const undo = () =>
    send({ action: "undo" }, (next) => {
      const undone = table.turns[next.turns.length] as PlayedTurn;
      markHelped(ownerAt(table.id, undone.seat), table.id, next.turns.length);
      const words = () => t("table.undone", { turn: describeTurn(undone, who(undone.seat)) });
      announce(words);
      tell(words());
    });

  const outlook = useOutlook(!browsing && (myTurn || scene?.phase === "out") ? positionText : undefined);
  const choice = useChoice(
    myTurn && roll && !browsing
      ? { position: positionText, roll, moves: table.moves, outlook, play: ({ move }) => act({ action: "move", move }) }
      : undefined,
  );
  const hint = useHint(positionText, choice, names, () =>
    markHelped(ownerAt(table.id, table.turn), table.id, table.turns.length),
  );
  const reach = useReach(scene?.phase === "out" ? outlook : undefined);
  // The seats' safe faces are those of the position after the move that is shown.
  const after = outlook?.moves.find(({ move }) => move === choice?.shown?.move)?.position;
  const faceMoves = useFaceMoves(
    hint.board?.position ?? readPosition(after ?? positionText),
    `${roll} ${scene?.phase}`,
  );

  return {
    ...connection,
    ...standIn,
    ...seated,
    you,
    names,
    who,
    isMine,
    isBot,
    allHere,
    playback,
    turns,
    last,
    count,
    position,
    outlook,
    choice,
    browsing,
    browse,
    caughtUp,
    finished,
    /** To the next table. Not said in an event, whose next game begins at once: it would give this one's end away. */
    othersWentOn: Boolean(table.rematch) && !allHere && !table.event,
    /** Whether the result is news, and not one that the player has come back to. */
    justEnded: finished && !seenToEnd,
    myTurn,
    task,
    act,
    undo,
    note,
    scene: browsing ? undefined : scene,
    roll: caughtUp ? roll : undefined,
    safe: last?.safe_faces ?? table.start_safe_faces,
    hint,
    reach,
    faceMoves,
    doubt: coach.words(choice?.shown?.move),
    viewer: you ?? "S",
    // While turns are still being shown, an Undo that went idle would tell that the game has ended.
    canUndo: caughtUp && table.seats.some(({ seat, can_undo }) => can_undo && isMine(seat)),
  };
}
