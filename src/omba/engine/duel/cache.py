"""The solutions that this process has at hand."""

import os
from collections.abc import Callable
from threading import Condition

from cachetools import LRUCache, cached

from omba.engine.duel import files
from omba.engine.duel.layout import Duel, Layout
from omba.engine.duel.lookup import Solution, duel_of
from omba.engine.duel.solver import NotConvergedError, solve
from omba.game import Position
from omba.game.limits import CACHE_DIVISOR

MOST_CUBES_ON_DEMAND = 6
"""Free cubes of both seats together. Three each is the largest such duel."""

AIM = 5e-7
"""Far inside the 1e-5 that `exact` promises, since on odd terrain a slow cycle can hide behind quicker ones."""

CACHE_BYTES = (32 << 20) // CACHE_DIVISOR

_BYTES_AROUND_A_SOLUTION = 8 << 10


def solution(position: Position) -> Solution | None:
    """The solved duel, if just two seats are in, and it has a kept table or is small enough to solve now."""
    if len(position.seats) != 2:
        return None
    duel = duel_of(position)
    return files.load(duel) or (_solved(duel) if sum(duel.cubes) <= MOST_CUBES_ON_DEMAND else None)


def warm_up() -> None:
    """Compile the solver, or load it."""
    position = Position.start(cubes=1)
    if smallest := _solved(duel_of(position)):
        smallest.chance(position)


def _size(solved: Solution | None) -> int:
    return _BYTES_AROUND_A_SOLUTION + (solved.size if solved else 0)


def _solve(duel: Duel) -> Solution | None:
    layout = Layout(duel)
    try:
        return Solution(duel, layout.places, solve(layout, AIM))
    except NotConvergedError:
        return None


_solved: Callable[[Duel], Solution | None]


def _start_afresh() -> None:
    """Threads that want the same duel wait for one solve. A forked child has no thread to finish its parent's."""
    global _solved  # noqa: PLW0603
    _solved = cached(LRUCache(CACHE_BYTES, _size), condition=Condition())(_solve)


_start_afresh()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
