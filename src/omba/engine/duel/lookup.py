"""From a position to its duel, and to its value."""

from typing import NamedTuple

import numpy as np

from omba.engine.duel.layout import CERTAIN, COLOURING_RANKS, STACK_ORDER, SYMMETRIES, Duel, Words, stage_starts
from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.height_maps import SQUARES, STARTS, height, reach_row
from omba.engine.kernels.packing import pack
from omba.engine.kernels.state import SEATS_SHIFT, owner, turn
from omba.game import Position, Seat
from omba.game.seat import Stack

_ALL_ENTRANCES = tuple(sorted(int(seat.entrance) for seat in Seat))
_TURNED_ORDER = np.ascontiguousarray(SYMMETRIES[:, STACK_ORDER])
_SIDEWAYS = (Seat.W, Seat.E)


def duel_of(position: Position) -> Duel:
    """The duel of a position with two seats in."""
    stacks, seats = _stacks(position), position.seats
    terrain = tuple(
        max((level for level, owner in enumerate(stack, 1) if owner not in seats), default=0) for stack in stacks
    )
    frozen = [owner for stack, height in zip(stacks, terrain, strict=True) for owner in stack[:height]]
    first, second = (position.cubes - frozen.count(seat) for seat in seats)
    one, other = (
        _ALL_ENTRANCES if position.any_entrance else (int(seat.entrance),)
        for seat in ((Seat.S, Seat.N) if seats == _SIDEWAYS else seats)
    )
    return Duel(terrain, (first, second), (one, other), position.reroll)


def _stacks(position: Position) -> tuple[Stack, ...]:
    """West against East is South against North with ranks for files, so one solution serves both."""
    stacks = position.stacks
    return stacks[0::3] + stacks[1::3] + stacks[2::3] if position.seats == _SIDEWAYS else stacks


class Solved(NamedTuple):
    """A solution, as kernels take it."""

    terrain: int
    """A height map."""
    starts: Ints
    """By the label of a stage, where its places start."""
    places: Words
    values: Words


class Solution:
    """The chances in every position of one duel, with best play on both sides."""

    def __init__(self, duel: Duel, places: Words, values: Words) -> None:
        self.size = places.nbytes + values.nbytes
        starts = np.zeros((2, max(duel.cubes) + 1, max(duel.cubes) + 1), np.int64)
        for label, _, start in stage_starts(duel):
            starts[label] = start
        terrain = sum(cubes << 4 * square for square, cubes in enumerate(duel.terrain))
        self.solved = Solved(terrain, starts, places.view(), values.view())
        # As a kept table's are, so that one compiled kernel serves both.
        self.solved.places.flags.writeable = self.solved.values.flags.writeable = False

    def chance(self, position: Position) -> float:
        """The mover's chance before the roll. The position must be of this duel, with both seats still in."""
        return look_up(*self.solved, *pack(position))


@kernel
def look_up(terrain: int, starts: Ints, places: Words, values: Words, board: int, status: int) -> float:
    """`Solution.chance`, from the fields of a `Solved` and a position's words."""
    mover, seats = turn(status), status >> SEATS_SHIFT & 15
    free = placed = own = 0
    for square in range(SQUARES):
        cubes = height(board, _on_board(square, seats)) - height(terrain, square)
        free, placed = free | cubes << 4 * square, placed + cubes
        for depth in range(cubes):
            own += owner(board, _on_board(square, seats), depth) == mover
    is_second = int(seats & (1 << mover) - 1 != 0)
    first, symmetry = divmod(places[starts[is_second, own, placed - own] + reach_row(free) // STARTS], 8)
    colouring = bit = 0
    for index in range(SQUARES):
        square = _TURNED_ORDER[symmetry, index]
        for depth in range(height(free, square) - 1, -1, -1):
            colouring |= (owner(board, _on_board(square, seats), depth) == mover) << bit
            bit += 1
    value: int = values[first + COLOURING_RANKS[colouring]]
    return value / CERTAIN


@kernel
def _on_board(square: int, seats: int) -> int:
    """Where a square of the duel is, which for West against East has ranks for files."""
    return 3 * (square % 3) + square // 3 if seats == 0b1010 else square
