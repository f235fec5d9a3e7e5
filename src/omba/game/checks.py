"""Values from outside, turned into the game's own or refused with the cause."""

import operator
from collections.abc import Container
from typing import Any, TypeVar

from omba.game.board import SQUARES, Square
from omba.game.errors import IllegalMoveError, NotationError, OmbaError
from omba.game.limits import FACES
from omba.game.seat import SEATS, Seat
from omba.game.text import excerpt, fold

T = TypeVar("T")

_SEAT_NAMES = {name.lower(): seat for seat in SEATS for name in (seat, seat.label)}
_SQUARE_NAMES = {str(square): square for square in SQUARES}


def shown(value: object) -> str:
    """A wrong value for a message, with text in quotes so that "3" differs from 3."""
    return f"'{excerpt(value)}'" if isinstance(value, str) else excerpt(value)


def wrong_type(value: object, expected: str, name: str) -> OmbaError:
    return OmbaError.because("wrong_type", name=name, expected=expected, value=shown(value))


def as_type(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise wrong_type(value, kind.__name__, name)
    return value


def as_tuple(values: Any, name: str) -> tuple[object, ...]:
    try:
        items = iter(values)
    except TypeError:
        raise wrong_type(values, "Iterable", name) from None
    return tuple(items)


def whole_number(value: Any, allowed: Container[int]) -> int | None:
    """The value as an int, if it is one of those allowed. NumPy's integers count; True and 3.0 don't."""
    try:
        number = operator.index(value)
    except TypeError:
        return None
    return number if number in allowed and not isinstance(value, bool) else None


def as_roll(value: object) -> int:
    roll = whole_number(value, FACES)
    if roll is None:
        raise IllegalMoveError.because("bad_roll", value=shown(value))
    return roll


def as_switch(value: object, name: str) -> bool:
    if value not in (True, False):
        raise wrong_type(value, "bool", name)
    return bool(value)


def as_seat(value: object) -> Seat:
    """A seat, from itself, its letter or its name, in any case."""
    if type(value) is Seat:
        return value
    seat = _SEAT_NAMES.get(fold(value).strip()) if isinstance(value, str) else None
    if seat is None:
        raise NotationError.because("bad_seat", text=excerpt(value))
    return seat


def as_square(value: object) -> Square:
    """A square, from itself, its name or its number."""
    number = _SQUARE_NAMES.get(fold(value).strip()) if isinstance(value, str) else whole_number(value, SQUARES)
    if number is None:
        raise NotationError.because("bad_square", text=excerpt(value))
    return SQUARES[number]
