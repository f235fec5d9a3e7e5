"""Moves depend only on the nine heights, so each answer is worked out once and kept in a table.

A **height map** is a word with four bits for the height of each square, a1 lowest.

A **reach** is a word with a lane of ten bits for each face, face 1 lowest. The low nine bits of a lane are the squares
where that face can end. The tenth stays clear, as room for a carry.

A **start** is a square, for the cube on top of it, or `DOCK + seat` for a cube that enters by that seat's entrance.
"""

from math import comb

import numpy as np

from omba.engine.kernels.compiling import HAS_NUMBA, Ints, inline_kernel, kernel
from omba.game.board import NEIGHBOURS
from omba.game.limits import MAX_CUBES
from omba.game.seat import SEATS

if HAS_NUMBA:
    from omba.engine.kernels.prefetching import prefetch

SQUARES = 9
FACES = 6
DOCK = SQUARES
STARTS = DOCK + len(SEATS)
HEIGHT_MAPS = comb(MAX_CUBES + SQUARES, SQUARES)

LANE = 10
ALL_SQUARES = (1 << SQUARES) - 1
EACH_LANE = sum(1 << LANE * lane for lane in range(FACES))
"""Times a set of squares, this repeats the set in every lane."""

_EACH_HEIGHT = sum(1 << 4 * square for square in range(SQUARES))
_KNOWN = 1 << LANE * FACES
_FIRST_STEPS = np.array(
    [sum(1 << square for square in around) for around in NEIGHBOURS] + [1 << seat.entrance for seat in SEATS]
)
_LOWEST_SQUARE = np.array([(squares & -squares).bit_length() - 1 for squares in range(1 << SQUARES)])


def _rank_parts() -> Ints:
    """A height map's row is its rank in the combinatorial number system. This sums it three squares at a time."""
    terms = np.array([[comb(total + square, square + 1) for total in range(16)] for square in range(SQUARES)])
    return np.array([(c[:, None, None] + b[:, None] + a).ravel() for a, b, c in terms.reshape(3, 3, 16)])


_RANK_PARTS = _rank_parts().astype(np.uint32)

REACHES: Ints = np.zeros(HEIGHT_MAPS * STARTS, np.int64)
"""The table, which every kernel takes as `reaches`. It fills as it is used, and threads only ever write equal words."""


@kernel
def height(height_map: int, square: int) -> int:
    return height_map >> 4 * square & 15


@kernel
def running_totals(height_map: int) -> int:
    """Like a height map, with the number of cubes on each square and all before it. Twelve never carries."""
    return height_map * _EACH_HEIGHT


@kernel
def reach_row(height_map: int) -> int:
    """Where a height map's reaches begin in the table."""
    totals = running_totals(height_map)
    rank = _RANK_PARTS[0, totals & 4095] + _RANK_PARTS[1, totals >> 12 & 4095] + _RANK_PARTS[2, totals >> 24 & 4095]
    return int(np.int64(rank)) * STARTS


@inline_kernel
def prefetch_row(reaches: Ints, height_map: int) -> None:
    """Start bringing a height map's reaches from memory, which takes longer than a whole turn."""
    row = reach_row(height_map)
    for start in (0, STARTS // 2, STARTS - 1):
        prefetch(reaches, reaches.itemsize * (row + start))


@kernel
def lowest_square(squares: int) -> int:
    square: int = _LOWEST_SQUARE[squares]
    return square


@kernel
def reach(reaches: Ints, height_map: int, row: int, start: int) -> int:
    """Where each face can take the cube at `start`: nowhere, from an empty square."""
    word: int = reaches[row + start]
    if word == 0:
        word = reaches[row + start] = _walk(height_map, start) | _KNOWN
    return word ^ _KNOWN


@inline_kernel
def known_row(reaches: Ints, height_map: int) -> int:
    """A height map's row, with all its reaches worked out, so that `known_reach` can read them without a branch."""
    row, known = reach_row(height_map), _KNOWN
    for start in range(STARTS):
        known &= reaches[row + start]
    if not known:
        _fill(reaches, height_map, row)
    return row


@kernel
def _fill(reaches: Ints, height_map: int, row: int) -> None:
    for start in range(STARTS):
        reach(reaches, height_map, row, start)


@kernel
def known_reach(reaches: Ints, row: int, start: int) -> int:
    word: int = reaches[row + start]
    return word & _KNOWN - 1


@kernel
def ends(reach: int, face: int) -> int:
    """The squares where a face, from 1 to 6, can end."""
    return reach >> LANE * (face - 1) & ALL_SQUARES


@kernel
def face_count(reach: int) -> int:
    """How many faces have somewhere to end. Each lane that isn't empty carries into its tenth bit."""
    carries = (reach + ALL_SQUARES * EACH_LANE) >> SQUARES & EACH_LANE
    return carries * EACH_LANE >> LANE * (FACES - 1) & ALL_SQUARES


@kernel
def faces_to(reach: int, square: int) -> int:
    """The faces that can end on a square, as a set with face 1 in the lowest bit."""
    faces = 0
    for lane in range(FACES):
        faces |= (reach >> LANE * lane + square & 1) << lane
    return faces


@kernel
def _walk(height_map: int, start: int) -> int:
    """Try every route, depth first. `route` is a stack with a byte a step: its square, and its cost above that."""
    start_altitude = height(height_map, start) - 1 if start < DOCK else 0
    found, route, spent, visited = 0, 0, 0, 1 << start
    untried: int = _FIRST_STEPS[start] if start_altitude >= 0 else 0
    while untried or route:
        if untried:
            square = lowest_square(untried)
            untried &= untried - 1
            cost = 1 + abs(height(height_map, square) - (height(height_map, route & 15) if route else start_altitude))
            if spent + cost <= FACES:
                route, spent, visited = route << 8 | cost << 4 | square, spent + cost, visited | 1 << square
                found |= 1 << LANE * (spent - 1) + square
                untried = _FIRST_STEPS[square] & ~visited
        else:
            square = route & 15
            route, spent, visited = route >> 8, spent - (route >> 4 & 15), visited ^ 1 << square
            untried = _FIRST_STEPS[route & 15 if route else start] & ~visited & -2 << square
    return found
