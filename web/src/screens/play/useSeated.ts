import { useLayoutEffect } from "preact/hooks";
import type { Seat, Table } from "../../data/api/types";
import { pictureAt, playerAt } from "../../data/storage/seated";
import { player } from "../../data/storage/values/players";
import { mover, settings } from "../../data/storage/values/settings";

/** What the device's players bring to their seats. A guest has the aids of whoever is playing in this tab. */
export function useSeated({ id }: Table, you: Seat | undefined, turn: Seat) {
  const usual = playerAt(id, you) ?? player.value;
  const aidedAt = (seat: Seat) => (playerAt(id, seat) ?? usual).id;
  useLayoutEffect(() => {
    mover.value = aidedAt(turn);
    return () => {
      mover.value = undefined;
    };
  }, [aidedAt(turn)]);
  return {
    aidsAt: (seat: Seat) => settings.of(aidedAt(seat)).value,
    pictureAt: (seat: Seat) => pictureAt(id, seat, you),
  };
}
