import { useEffect, useState } from "preact/hooks";
import { about, serverTime } from "../../data/api/about";
import type { Table } from "../../data/api/types";
import type { Connection } from "../table/useTable";

/** A timer stands still while a phone sleeps, and one for weeks would overflow and fire at once. */
const LONGEST_TIMER_MS = 10_000;

/** Whether a bot is playing for the viewer, and when they may let one play for whoever is keeping them waiting. */
export function useStandIn({ table, me }: Connection) {
  const personToMove =
    table.status === "playing" && table.seats.some(({ seat, level }) => seat === table.turn && !level);
  const timeLeft = useTimeLeft(table, personToMove);
  return {
    personToMove,
    timeLeft,
    mayStandIn: timeLeft === 0 && !me.seats.includes(table.turn) && (me.host || me.seats.length > 0),
    replaced:
      table.status === "playing" && table.seats.some(({ seat, stand_in }) => stand_in && me.seats.includes(seat)),
  };
}

/** The open seats that the viewer may give to a bot: one that a guest left or, with the host away, any that is overdue. */
export function useGoingOn({ table, me }: Connection) {
  const hostIsHere = table.seats.some(({ kind, present }) => kind === "here" && present);
  const seated = me.seats.length > 0;
  const overdue = useTimeLeft(table, table.status === "waiting" && seated && !hostIsHere) === 0;
  return table.seats
    .filter(({ kind, left_by }) => kind === "open" && (me.host || (seated && (overdue || left_by !== null))))
    .map(({ seat }) => ({ action: me.host ? "seat_bot" : "go_on", seat }) as const);
}

/** The seconds until a table's patience ends, rounded up to whole minutes. */
function useTimeLeft(table: Table, waiting: boolean): number | undefined {
  const due = waiting && about.value && table.patience !== null ? table.waiting_since + table.patience : undefined;
  const [, redraw] = useState<number>();
  useEffect(() => {
    if (due === undefined) return;
    let timer: ReturnType<typeof setTimeout>;
    const check = () => {
      const left = due - serverTime();
      if (left > 0) timer = setTimeout(check, Math.min(1000 * left, LONGEST_TIMER_MS));
      redraw(inWholeMinutes(left));
    };
    check();
    return () => clearTimeout(timer);
  }, [due, about.value]);
  return due === undefined ? undefined : inWholeMinutes(due - serverTime());
}

const inWholeMinutes = (seconds: number) => 60 * Math.max(0, Math.ceil(seconds / 60));
