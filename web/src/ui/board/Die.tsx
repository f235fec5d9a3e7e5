import { FACES } from "../../data/position";
import { allOf, t } from "../language";

// Pips by their place in a 3 × 3 grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A face's pips, on a die that is 24 wide. */
export const pipsOf = (face: number, spent = 0) =>
  PIPS[face]?.map((place, pip) => (
    <circle
      key={place}
      class={pip < spent ? "spent" : undefined}
      cx={6.5 + 5.5 * (place % 3)}
      cy={6.5 + 5.5 * Math.floor(place / 3)}
      r="2.15"
    />
  ));

interface Props {
  /** None before the roll. */
  face?: number | null;
  /** A face with no move. */
  struck?: boolean;
  rolling?: boolean;
  /** How many of its pips a move has used up. */
  spent?: number;
  marked?: boolean;
}

export function Die({ face, struck, rolling, spent, marked }: Props) {
  return (
    <svg
      class={`die ${struck ? "struck" : ""} ${rolling ? "rolling" : ""} ${marked ? "marked" : ""}`}
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <rect x="1" y="1" width="22" height="22" rx="5" />
      {pipsOf(face ?? 0, spent)}
      {!face && <path class="question" d="M8.8 9.4a3.2 3.2 0 1 1 4.9 2.7c-1.1.7-1.7 1.2-1.7 2.3M12 17.8v.1" />}
      {struck && <path class="strike" d="M3.5 20.5l17-17" />}
    </svg>
  );
}

/** The six faces, with those that have no move struck out. */
export function Faces({ safe, marked }: { safe: readonly number[]; marked?: number }) {
  return (
    <span class="faces" role="img" aria-label={t("faces.list", { count: safe.length, faces: allOf(safe) })}>
      {FACES.map((face) => (
        <Die key={face} face={face} struck={!safe.includes(face)} marked={face === marked} />
      ))}
    </span>
  );
}
