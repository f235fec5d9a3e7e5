import type { Outlook } from "../../data/api/types";
import { coveredCubes, readPosition } from "../../data/position";
import { allOf, t, withSquareNames } from "../language";
import { Die } from "./Die";
import { Prompt } from "./Prompt";
import { spending } from "./reach";

/** What each of the mover's cubes could have spent. */
export function whyOut({ position, reach }: Outlook): string {
  const board = readPosition(position);
  const covered = coveredCubes(board, board.turn);
  const sentences = reach.length ? [spending(reach)] : [];
  // A free cube may stand on the very square where others are covered.
  const others = reach.some(({ origin }) => origin && covered.includes(origin));
  if (covered.length)
    sentences.push(
      t(others ? "out.othersCovered" : "out.covered", { count: covered.length, squares: allOf([...new Set(covered)]) }),
    );
  return sentences.join(" ");
}

interface Props {
  title: string;
  roll: number;
  /** Of the position in which the roll had no move. */
  outlook: Outlook | undefined;
}

/** The die, crossed out. The board shows the reason, through `useReach`, and a screen reader is told it. */
export function OutPrompt({ title, roll, outlook }: Props) {
  return (
    <Prompt
      tone="warning"
      figure={<Die face={roll} struck />}
      title={title}
      detail={
        outlook &&
        (outlook.reach.length ? (
          <>
            {t("out.noSquare", { roll })} <span class="unseen">{withSquareNames(() => whyOut(outlook))}</span>
          </>
        ) : (
          whyOut(outlook)
        ))
      }
    />
  );
}
