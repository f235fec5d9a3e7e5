"""A move, and the steps of its route."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from omba.game.board import SQUARES, Square
from omba.game.checks import as_square, as_type
from omba.game.errors import NotationError
from omba.game.text import excerpt, fold

OUT = "out"

# For folded text. Squares off the board match too, so that the refusal can name them.
_SQUARE = r"[a-z]\s*+[0-9]"
MOVE_PATTERN = rf"(?:@|(?P<origin>{_SQUARE})\s*+[-=]*+\s*+>?)\s*+(?P<end>{_SQUARE})"
_MOVE = re.compile(MOVE_PATTERN)


class Step(NamedTuple):
    """One step of a route: the square stepped onto, and the points spent on getting there from the last."""

    square: Square
    cost: int


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A cube's way from `origin`, which is None for the reserve, to `end`, by whatever route."""

    origin: Square | None
    end: Square

    def __post_init__(self) -> None:
        if self.origin is not None:
            object.__setattr__(self, "origin", as_square(self.origin))
        object.__setattr__(self, "end", as_square(self.end))

    @staticmethod
    def parse(text: str) -> "Move":
        """Read `b1-c2` or `@c2`, however it is typed."""
        if move := _BY_TEXT.get(as_type(text, str, "a move")):
            return move
        match = _MOVE.fullmatch(fold(text).strip())
        if not match:
            raise NotationError.because("bad_move", text=excerpt(text))
        return matched_move(match)

    def __str__(self) -> str:
        return f"@{self.end._name_}" if self.origin is None else f"{self.origin._name_}-{self.end._name_}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


MOVES = {origin: tuple(Move(origin, end) for end in SQUARES) for origin in (None, *SQUARES)}
"""Every move, by origin and end, made once."""
_BY_TEXT = {str(move): move for moves in MOVES.values() for move in moves}


def matched_move(match: re.Match[str]) -> Move:
    """The move that `MOVE_PATTERN` found."""
    origin = _spaced_square(match["origin"]) if match["origin"] else None
    return MOVES[origin][_spaced_square(match["end"])]


def _spaced_square(name: str) -> Square:
    return as_square(name[0] + name[-1])


def as_move(value: object) -> Move | None:
    """A move, from itself or its text. None and "out" stand for going out."""
    if value is None or isinstance(value, Move):
        return value
    if not isinstance(value, str):
        raise NotationError.because("bad_move", text=excerpt(value))
    return _BY_TEXT.get(value) or (None if fold(value).strip() == OUT else Move.parse(value))
