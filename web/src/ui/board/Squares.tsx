import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Seat, Square } from "../../data/api/types";
import { type Position, reserveOf, type Spot } from "../../data/position";
import { t } from "../language";
import { ENTRANCES, type Geometry, sideOf } from "./geometry";
import type { Names } from "./words";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The key that leads off the quay on each side. */
const OUTWARDS = ["ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight"];

interface Props {
  position: Position;
  geometry: Geometry;
  names: Names;
  /** What a screen reader adds after a square's stack, or the reserve's count. */
  remarks?(spot: Spot): string[];
  attributes(spot: Spot): JSX.DOMAttributes<HTMLElement>;
  /** Makes the mover's boat a button. */
  boat?: { chosen: boolean };
}

/** Clear buttons over the picture. The squares are one stop for Tab, the boat another, and arrows move among them. */
export function Squares({ position, geometry, names, remarks = () => [], attributes, boat }: Props) {
  const [current, setCurrent] = useState<Square>("b2");
  const grid = useRef<HTMLFieldSetElement>(null);
  const reserve = useRef<HTMLButtonElement>(null);
  const { squares, viewer, over } = geometry;
  const entrance = squares.indexOf(ENTRANCES[position.turn]);
  const nameOf = (seat: Seat) =>
    position.seats.includes(seat) ? names(seat) : t("board.terrain", { name: names(seat) });

  function describe(square: Square): string {
    const owners = position.stacks[square].map(nameOf).reverse();
    const stack = t("board.square", { square, height: owners.length, owners: owners.join(", ") });
    return [stack, ...remarks(square)].join(". ");
  }

  /** Without an index, the step is from the boat. */
  function step(event: KeyboardEvent, index?: number) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const outwards = event.key === OUTWARDS[sideOf(position.turn, viewer)];
    if (outwards && (index ?? entrance) === entrance) return reserve.current?.focus();
    const within = (value: number) => Math.max(0, Math.min(2, value));
    const next =
      index === undefined ? entrance : within((index % 3) + arrow[0]) + 3 * within(Math.floor(index / 3) + arrow[1]);
    grid.current?.querySelectorAll("button")[next]?.focus();
  }

  return (
    <>
      <fieldset ref={grid} class="squares" style={over(geometry.centre, geometry.grid)} aria-label={t("board.label")}>
        {squares.map((square, index) => (
          <button
            key={square}
            type="button"
            aria-label={describe(square)}
            tabIndex={square === current ? 0 : -1}
            onFocusIn={() => setCurrent(square)}
            onKeyDown={(event) => step(event, index)}
            {...attributes(square)}
          />
        ))}
      </fieldset>
      {geometry.fleet.map((seat) => {
        const { at, reach } = geometry.boatOf(seat);
        const count = reserveOf(position, seat);
        const label = t("move.reserve", { count });
        return boat && count && seat === position.turn ? (
          <button
            key={seat}
            ref={reserve}
            type="button"
            class="over-boat"
            style={over(at, reach)}
            aria-label={[label, ...remarks("reserve")].join(" ")}
            aria-pressed={boat.chosen}
            onKeyDown={(event) => step(event)}
            {...attributes("reserve")}
          />
        ) : (
          <span
            key={seat}
            class="over-boat"
            style={over(at, reach)}
            role="img"
            aria-label={`${nameOf(seat)}, ${label}`}
          />
        );
      })}
    </>
  );
}
