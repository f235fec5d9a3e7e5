"""The nine squares, and what a step between two of them costs."""

from enum import IntEnum

SIDE = 3


class Square(IntEnum):
    """A square, numbered from South's left. Since a1 is 0, compare with None rather than test for truth."""

    a1, b1, c1, a2, b2, c2, a3, b3, c3 = range(SIDE * SIDE)

    def __str__(self) -> str:
        return self._name_

    def __format__(self, spec: str) -> str:
        return format(self._name_, spec)


def _are_neighbours(one: Square, other: Square) -> bool:
    return abs(one % SIDE - other % SIDE) + abs(one // SIDE - other // SIDE) == 1


SQUARES = tuple(Square)
RANKS = (SQUARES[6:9], SQUARES[3:6], SQUARES[0:3])
"""The squares as they are written and drawn: rank 3 first, each from a to c."""
NEIGHBOURS = tuple(tuple(other for other in SQUARES if _are_neighbours(square, other)) for square in SQUARES)


def step_cost(altitude: int, target: int) -> int:
    """One point for the step, and one for each level climbed or descended."""
    return 1 + abs(target - altitude)
