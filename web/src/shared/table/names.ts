import type { Level, OpenedRecord, Seat, TableSeat } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { type Names, seatLabel } from "../../ui/board/words";
import { bidiIsolated, type Key, t } from "../../ui/language";
import { rivalName, rivalOf } from "../../ui/rivals/rivals";

type SeatedPlayer = Pick<TableSeat, "seat" | "name" | "kind"> & { level?: Level | null; program?: boolean };

/** The seat to call "you": the viewer's, unless several people share the device. */
export const soleSeat = (mine: readonly Seat[]) => (mine.length === 1 ? mine[0] : undefined);

export function levelName(level: Level): string {
  const rival = rivalOf(level);
  return rival ? rivalName(rival) : t(`level.${level}` as Key);
}

/** Python calls a bot with no name of its own after its level, as in "Casual bot". */
export const levelIn = (name = "") => /^(\w+) bot$/.exec(name.toLowerCase())?.[1];

/** A name from a record, as the page shows it. */
function shownName(name: string): string {
  const rival = rivalOf(levelIn(name));
  return rival ? rivalName(rival) : bidiIsolated(name);
}

/** The mark comes first, where a narrow screen can't cut it off. */
export const marked = ({ name, program }: { name: string; program?: boolean }) =>
  program ? t("seat.program", { name: bidiIsolated(name) }) : name;

/** What to call each seat. Two with the same name are told apart by a number. */
export function namesAt({ seats }: { seats: SeatedPlayer[] }, you?: Seat): Names {
  const plain = ({ seat, name, kind, level, program }: SeatedPlayer) =>
    kind === "open"
      ? t("seat.open")
      : kind === "bot" && level && level === levelIn(name)
        ? levelName(level)
        : bidiIsolated(marked({ name: name ?? "", program })) || (seat === you ? t("seat.you") : seatLabel(seat));
  return numbered(new Map(seats.map((it) => [it.seat, plain(it)])));
}

export const namesIn = ({ names }: OpenedRecord): Names =>
  numbered(new Map(SEATS.map((seat) => [seat, shownName(names[seat] ?? "") || seatLabel(seat)])));

function numbered(names: Map<Seat, string>): Names {
  return (seat) => {
    const name = names.get(seat) ?? seatLabel(seat);
    const namesakes = [...names.keys()].filter((it) => names.get(it) === name);
    return namesakes.length > 1 ? `${name} ${namesakes.indexOf(seat) + 1}` : name;
  };
}
