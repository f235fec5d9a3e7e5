import type { PlayedTurn, SafeFaces, Seat } from "../../data/api/types";
import { readPosition } from "../../data/position";
import type { Trap } from "../../ui/board/TrapEffect";

/** With this few safe faces, a seat counts as in danger. */
export const FEW = 3;

/** What a move did to the others: it covered a cube of theirs, or took safe faces and left few. */
export function trapOf({ seat, route, position, safe_faces }: PlayedTurn, before: SafeFaces): Trap | undefined {
  const end = route.at(-1)?.square;
  if (!end) return;
  const { stacks, seats } = readPosition(position);
  const isTight = (other: Seat) => {
    const left = safe_faces[other]?.length ?? 0;
    return left <= FEW && left < (before[other]?.length ?? 0);
  };
  const caught = seats.filter((other) => other !== seat && (other === stacks[end].at(-2) || isTight(other)));
  return caught.length ? { seats: caught, tight: caught.some(isTight) } : undefined;
}
