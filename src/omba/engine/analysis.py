"""Chances of winning, as the master bot sees them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from omba.engine.checks import check_decision
from omba.engine.numbering import action_number
from omba.game import Move, Position, Seat
from omba.game.checks import as_roll
from omba.game.frozen import HashableDict
from omba.game.limits import CACHE_DIVISOR

Chances = Mapping[Seat, float]
Rating = Callable[[int, Move | None], dict[Seat, float]]
"""Each seat's chance after a roll and its move, or None for going out."""

MASTER_MOVES = 88_000
"""How many moves its search tries."""


@dataclass(frozen=True, slots=True)
class RatedMove:
    move: Move
    chances: Chances

    def __post_init__(self) -> None:
        object.__setattr__(self, "chances", HashableDict(self.chances))


@dataclass(frozen=True, slots=True)
class Analysis:
    """`chances` are those of the seats that are in: before the roll or, given one, after it and its best move."""

    chances: Chances
    exact: bool
    """Whether the position is solved, to within 1e-5."""
    moves: tuple[RatedMove, ...] = ()
    """The moves of the roll, the mover's best first."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "chances", HashableDict(self.chances))


def analyse(position: Position, roll: int | None = None) -> Analysis:
    """Each seat's chance of winning and, given a roll, its moves from best to worst.

    The chances before the roll are the mean of those after each face that can stand.
    """
    check_decision(position, roll)
    rate, exact = _master_rating(position)
    if roll is not None:
        return rank(position, as_roll(roll), rate, exact)
    after = [rank(position, face, rate, exact).chances for face in position.rolls()]
    return Analysis({seat: fmean(chances[seat] for chances in after) for seat in position.seats}, exact)


def rank(position: Position, roll: int, rate: Rating, exact: bool = False) -> Analysis:
    moves = [RatedMove(move, rate(roll, move)) for move in position.moves(roll)]
    moves.sort(key=lambda rated: -rated.chances[position.turn])
    return Analysis(moves[0].chances if moves else rate(roll, None), exact, tuple(moves))


def searched_rating(position: Position, moves: int) -> Rating:
    """One search serves all six faces, so a hint, a review and the bot can never disagree."""
    from omba.engine.network.search import search

    by_action = search(position, moves)
    return lambda _roll, move: dict(by_action[action_number(move)])


def warm_up() -> None:
    """Compile or load all that the bots need. It takes seconds the first time, and holds the GIL for most of them.

    The kernels that this calls from Python, with the types that it passes, are those that a browser gets.
    """
    from omba.engine import duel

    duel.warm_up()
    searched_rating(Position.start(), moves=1)


def _master_rating(position: Position) -> tuple[Rating, bool]:
    from omba.engine import duel

    solution = duel.solution(position)
    if solution is None:
        return _recent_search(position), False

    def rate(roll: int, move: Move | None) -> dict[Seat, float]:
        after = position.play(roll, move)
        rival = 1.0 if after.winner else solution.chance(after)
        return {seat: 1 - rival if seat is position.turn else rival for seat in position.seats}

    return rate, True


@lru_cache(maxsize=512 // CACHE_DIVISOR)
def _recent_search(position: Position) -> Rating:
    return searched_rating(position, MASTER_MOVES)
