import { useEffect, useState } from "preact/hooks";
import { useOutlook } from "../../data/api/outlook";
import type { Seat } from "../../data/api/types";
import { type Position, spotOf, writePosition } from "../../data/position";
import { facesBySquare } from "../../ui/board/reach";
import { moveName } from "../../ui/board/words";
import { t } from "../../ui/language";
import { announce } from "../../ui/shell/Announcer";

/** Shows the moves of a seat's safe face in `position`. It ends with a tap on the board, or when `moment` changes. */
export function useFaceMoves(position: Position, moment: string) {
  const key = `${writePosition(position)} ${moment}`;
  const [kept, keep] = useState<{ key: string; seat: Seat; face: number }>();
  if (kept && kept.key !== key) keep(undefined);
  const shown = kept?.key === key ? kept : undefined;
  const outlook = useOutlook(shown && writePosition({ ...position, turn: shown.seat }));
  const moves = outlook?.moves.filter(({ roll }) => roll === shown?.face);

  useEffect(() => {
    if (!shown || !moves) return;
    announce(() => t("faces.moves", { face: shown.face, none: !moves.length, moves: moves.map(moveName).join(", ") }));
  }, [shown, outlook]);

  return {
    faceOf: (seat: Seat) => (shown?.seat === seat ? shown.face : undefined),
    show: (seat: Seat, face: number | undefined) => keep(face ? { key, seat, face } : undefined),
    /** What the board shows in place of the game. */
    board: shown && {
      position: { ...position, turn: shown.seat },
      choice: undefined,
      path: undefined,
      travelled: undefined,
      chosen: undefined,
      movable: moves?.map(({ origin }) => spotOf(origin)),
      lit: moves?.map(({ end }) => end),
      faces: facesBySquare(outlook?.reach ?? [], [shown.face]),
      onTap: () => keep(undefined),
    },
  };
}
