"""A position as text. The board comes in spans that name their owner, so that a terminal can colour them."""

from typing import Literal, NamedTuple

from omba.game.board import RANKS, SIDE, Square
from omba.game.position import Position
from omba.game.seat import Seat

_CELL_WIDTH = 11
_MIN_LEVELS = 2
_MARGIN = "    "
_ARROWS = {Seat.S: "↑", Seat.W: "→", Seat.N: "↓", Seat.E: "←"}
_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│↑→↓←", "+++++++++-|^>v<")


class Span(NamedTuple):
    """A piece of a row. Cubes and entrances have an owner, who may be out."""

    text: str
    owner: Seat | None = None
    role: Literal["frame", "label", "cube", "entrance"] = "frame"


def board_rows(position: Position, ascii_only: bool = False) -> list[list[Span]]:
    """The board from North to South. Stacks stand upright, and terrain is in small letters."""
    rows = [_centred(_entrance(position, Seat.N))]
    for rank, corners in zip(RANKS, ("┌┬┐", "├┼┤", "├┼┤"), strict=True):
        rows.append(_rule(corners))
        levels = max(_MIN_LEVELS, *(position.heights[square] for square in rank))
        rows += [_level(position, rank, altitude) for altitude in reversed(range(levels))]
    rows += [_rule("└┴┘"), _centred(_entrance(position, Seat.S))]
    if ascii_only:
        rows = [[span._replace(text=span.text.translate(_ASCII)) for span in row] for row in rows]
    return [row for row in rows if row]


def draw(position: Position) -> str:
    """The board without colour."""
    return "\n".join("".join(span.text for span in row) for row in board_rows(position))


def _entrance(position: Position, seat: Seat) -> Span | None:
    arrow = _ARROWS[seat]
    if seat in position.seats:
        return Span(f"{arrow} {seat}" if seat is Seat.E else f"{seat} {arrow}", seat, "entrance")
    return Span(arrow if seat is Seat.E else f"  {arrow}", role="label") if position.any_entrance else None


def _centred(entrance: Span | None) -> list[Span]:
    return [Span(_MARGIN + " " * (_CELL_WIDTH * SIDE // 2)), entrance] if entrance else []


def _rule(corners: str) -> list[Span]:
    left, middle, right = tuple(corners)
    return [Span(_MARGIN + left + middle.join(["─" * _CELL_WIDTH] * SIDE) + right)]


def _level(position: Position, rank: tuple[Square, ...], altitude: int) -> list[Span]:
    at_entrances = altitude == 0 and Seat.W.entrance in rank
    west, east = (_entrance(position, seat) if at_entrances else None for seat in (Seat.W, Seat.E))
    row = [west, Span(" │")] if west else [Span(_MARGIN + "│")]
    for square in rank:
        row += [*_cell(position, square, altitude), Span("│")]
    return [*row, Span(" "), east] if east else row


def _cell(position: Position, square: Square, altitude: int) -> list[Span]:
    """One level of a square. The lowest also has the square's name and its height."""
    stack = position.stacks[square]
    name, height = (str(square), str(len(stack) or "")) if altitude == 0 else ("", "")
    cube = Span("   ")
    if altitude < len(stack):
        owner = stack[altitude]
        cube = Span(f"[{owner if owner in position.seats else owner.lower()}]", owner, "cube")
    return [Span(f" {name:3}", role="label"), cube, Span(f"{height:>3} ", role="label")]
