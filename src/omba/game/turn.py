"""One entry in a game: a roll with its move, a roll that had none, or a resignation."""

import re
from dataclasses import dataclass

from omba.game.checks import as_roll, as_seat, as_type
from omba.game.errors import NotationError, OmbaError
from omba.game.move import MOVE_PATTERN, OUT, Move, as_move, matched_move
from omba.game.seat import Seat
from omba.game.text import excerpt, fold

TURN = re.compile(
    rf"(?:(?P<roll>[0-9]{{1,9}}+)\s*+:\s*+(?:{OUT}|{MOVE_PATTERN})|resigns?\s*+:\s*+(?P<resigner>[a-z]++))(?!\w)"
)
"""A turn in folded text."""


@dataclass(frozen=True, slots=True, repr=False)
class Turn:
    """`Turn(3, move)` moves, `Turn(5)` goes out, and `Turn(resigner=seat)` resigns."""

    roll: int | None = None
    move: Move | None = None
    resigner: Seat | None = None

    def __post_init__(self) -> None:
        if self.resigner is None:
            object.__setattr__(self, "roll", as_roll(self.roll))
            object.__setattr__(self, "move", as_move(self.move))
        elif self.roll is None and self.move is None:
            object.__setattr__(self, "resigner", as_seat(self.resigner))
        else:
            raise OmbaError.because("mixed_turn")

    @staticmethod
    def parse(text: str) -> "Turn":
        """Read `3:@c2`, `3:b1-c2`, `5:out` or `resign:N`, however it is typed."""
        match = TURN.fullmatch(fold(as_type(text, str, "a turn")).strip())
        if not match:
            raise NotationError.because("bad_turn", text=excerpt(text))
        return matched_turn(match)

    def __str__(self) -> str:
        return f"resign:{self.resigner}" if self.resigner else f"{self.roll}:{self.move or OUT}"

    def __repr__(self) -> str:
        return f"Turn.parse('{self}')"


def matched_turn(match: re.Match[str]) -> Turn:
    """The turn that `TURN` found."""
    if match["resigner"]:
        return Turn(resigner=as_seat(match["resigner"]))
    return Turn(int(match["roll"]), matched_move(match) if match["end"] else None)


def as_turn(value: Turn | str) -> Turn:
    return value if isinstance(value, Turn) else Turn.parse(value)
