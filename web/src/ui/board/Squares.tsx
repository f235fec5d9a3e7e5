import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Seat, Square } from "../../data/api/types";
import type { Position } from "../../data/position";
import { t } from "../language";
import { squaresFor } from "./geometry";
import type { Names } from "./words";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  position: Position;
  viewer: Seat;
  names: Names;
  /** What a screen reader adds after a square's stack. */
  remark?(square: Square): string | undefined;
  attributes(square: Square): JSX.DOMAttributes<HTMLElement>;
}

/** Nine clear buttons over the picture. They are one stop for Tab, and the arrow keys move among them. */
export function Squares({ position, viewer, names, remark, attributes }: Props) {
  const [current, setCurrent] = useState<Square>("b2");

  function describe(square: Square): string {
    const owners = position.stacks[square]
      .map((seat) => (position.seats.includes(seat) ? names(seat) : t("board.terrain", { name: names(seat) })))
      .reverse();
    const stack = t("board.square", { square, height: owners.length, owners: owners.join(", ") });
    return [stack, remark?.(square)].filter(Boolean).join(". ");
  }

  function step(event: JSX.TargetedKeyboardEvent<HTMLElement>, index: number) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const within = (value: number) => Math.max(0, Math.min(2, value));
    const next = within((index % 3) + arrow[0]) + 3 * within(Math.floor(index / 3) + arrow[1]);
    event.currentTarget.parentElement?.querySelectorAll("button")[next]?.focus();
  }

  return (
    <fieldset class="squares" aria-label={t("board.label")}>
      {squaresFor(viewer).map((square, index) => (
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
  );
}
