"""The errors for bad input."""

from collections.abc import Mapping
from enum import Enum
from typing import Self

from omba.game.messages import MESSAGES
from omba.game.seat import Seat

Fact = str | int | list[int]


class OmbaError(ValueError):
    """Bad input. `code` and `facts` say the same as the message, for a program or for another language."""

    def __init__(self, message: str, code: str = "invalid", facts: Mapping[str, Fact] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.facts = dict(facts or {})

    @classmethod
    def because(cls, code: str, /, **facts: Fact) -> Self:
        """The error that `MESSAGES` words for this code."""
        message = MESSAGES[code].format_map({name: _in_words(fact) for name, fact in facts.items()})
        return cls(message, code, {name: str(fact) if isinstance(fact, Enum) else fact for name, fact in facts.items()})

    def at(self, **place: int) -> Self:
        """The same error with its place in a record, as in "line 8, turn 2"."""
        prefix = ", ".join(f"{unit} {number}" for unit, number in place.items())
        return type(self)(f"{prefix}: {self}", self.code, {**self.facts, **place})


class NotationError(OmbaError):
    """Text that is not a move, a turn, a position or a record."""


class IllegalMoveError(OmbaError):
    """A turn that the rules don't allow."""


def _in_words(fact: Fact) -> str:
    if isinstance(fact, Seat):
        return fact.label
    if isinstance(fact, list):
        *others, last = map(str, fact)
        return f"{', '.join(others)} or {last}" if others else last
    return str(fact)
