import { useEffect, useState } from "preact/hooks";
import { about, serverTime } from "../api/about";
import type { Connection } from "../table/useTable";

/** Whether a bot is playing for the viewer, and whether they may let one play for whoever is keeping them waiting. */
export function useStandIn({ table, me }: Connection) {
  const mover = table.seats.find(({ seat }) => seat === table.turn);
  const waitingForAnother =
    table.status === "playing" && !mover?.level && !me.seats.includes(table.turn) && (me.host || me.seats.length > 0);
  const due = waitingForAnother && about.value ? table.waiting_since + about.value.patience : undefined;

  const [passed, setPassed] = useState<number>();
  useEffect(() => {
    if (due === undefined) return;
    const timer = setTimeout(() => setPassed(due), 1000 * (due - serverTime()));
    return () => clearTimeout(timer);
  }, [due]);

  return {
    mayStandIn: due !== undefined && passed === due,
    replaced:
      table.status === "playing" && table.seats.some(({ seat, stand_in }) => stand_in && me.seats.includes(seat)),
  };
}
