"""Checks of the engine's arguments. Nothing here loads Numba, so bad input is refused at once."""

import operator
from random import Random
from typing import Any

from omba.game import OmbaError, Position
from omba.game.checks import as_roll, as_type, shown, whole_number, wrong_type
from omba.game.position import require_standing, require_unfinished

MOST_GAMES = 10**12


def check_decision(position: Position, roll: int | None = None) -> None:
    """Refuse a game that is over, and a roll that can't stand."""
    require_unfinished(as_type(position, Position, "position"))
    if roll is not None:
        require_standing(position, as_roll(roll))


def seeded(seed: Any) -> Random:
    """A generator that follows any whole number, NumPy's too, or an unforeseeable one for None."""
    try:
        return Random(None if seed is None else operator.index(seed))
    except TypeError:
        raise wrong_type(seed, "int", "seed") from None


def as_seed(seed: object) -> int:
    """For the research environments, where NumPy's generators set the range."""
    number = whole_number(seed, range(2**128))
    if number is None:
        raise OmbaError(f"The seed must be None or a whole number from 0 to 2**128 - 1, not {shown(seed)}.")
    return number


def as_game_count(games: object) -> int:
    count = whole_number(games, range(1, MOST_GAMES + 1))
    if count is None:
        raise OmbaError(f"The number of games must be a whole number from 1 to {MOST_GAMES:,}, not {shown(games)}.")
    return count
