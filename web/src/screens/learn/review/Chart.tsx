import type { Chances, PlayedTurn, ReviewedTurn, Seat } from "../../../data/api/types";
import { seatClass } from "../../../ui/board/Cube";
import { percent, t } from "../../../ui/language";

const [LEFT, TOP, WIDTH, HEIGHT] = [40, 6, 356, 116];

interface Props {
  /** From the bottom of the chart up. The first is the seat under review. */
  seats: Seat[];
  turns: ReviewedTurn[];
  /** Every turn, reviewed yet or not. */
  played: PlayedTurn[];
  selected: number;
  /** Without one the chart is no slider. */
  onSelect?(index: number): void;
}

/** Each seat's chance over the game, as bands. A turn has two halves: the roll, and then the move. */
export function Chart({ seats, turns, played, selected, onSelect }: Props) {
  const { length } = played;
  const x = (turn: number) => LEFT + (WIDTH * turn) / length;
  const y = (chance: number) => TOP + HEIGHT * (1 - chance);
  const moments = turns.flatMap(({ before, rolled, after }, index) =>
    [before, rolled, after].map((chances, half) => ({ at: x(index + half / 2), chances })),
  );
  const below = (chances: Chances, count: number) =>
    seats.slice(0, count).reduce((sum, it) => sum + (chances[it] ?? 0), 0);
  const edge = (count: number) => moments.map(({ at, chances }) => `${at},${y(below(chances, count))}`);

  return (
    <div class="chart">
      <svg viewBox={`0 0 ${LEFT + WIDTH + 4} ${TOP + HEIGHT + 12}`} role="img" aria-label={t("review.chart")}>
        <rect class="unknown" x={LEFT} y={TOP} width={WIDTH} height={HEIGHT} />
        {seats.map((seat, index) => (
          <polygon
            key={seat}
            class={`top ${seatClass(seat)}`}
            opacity={index ? 0.4 : 1}
            points={[...edge(index + 1), ...edge(index).reverse()].join(" ")}
          />
        ))}
        <polyline points={edge(1).join(" ")} />
        {[0, 0.5, 1].map((chance) => (
          <text key={chance} x={LEFT - 5} y={y(chance) + 4}>
            {percent(chance)}
          </text>
        ))}
        <path class="half" d={`M${LEFT} ${y(0.5)}h${WIDTH}`} />
        {turns.map(({ exact }, index) => (
          <path key={index} class={exact ? "exact" : "estimated"} d={`M${x(index)} ${y(0) + 7}H${x(index + 1)}`} />
        ))}
        <path class="cursor" d={`M${x(selected + 0.5)} ${TOP}v${HEIGHT}`} />
        {turns.map(({ seat, mistake, found, rolled }, index) => {
          if (seat !== seats[0]) return null;
          const [cx, cy] = [x(index + 0.5), y(rolled[seat] ?? 0)];
          if (played[index]?.stand_in)
            return <rect key={index} class="stand-in" x={cx - 3} y={cy - 3} width="6" height="6" />;
          return (
            (mistake || found) && (
              <circle key={index} class={found ? "found" : ""} cx={cx} cy={cy} r={found ? 3.5 : 4.5} />
            )
          );
        })}
      </svg>
      {onSelect && (
        <input
          type="range"
          aria-label={t("review.slider")}
          aria-valuetext={`${selected + 1}`}
          max={length - 1}
          value={selected}
          onInput={(event) => onSelect(event.currentTarget.valueAsNumber)}
        />
      )}
    </div>
  );
}
