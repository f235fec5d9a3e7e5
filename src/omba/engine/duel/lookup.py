"""From a position to its duel, and to its value."""

from omba.engine.duel.layout import CERTAIN, COLOURING_RANKS, STACK_ORDER, SYMMETRIES, Duel, Words, stage_starts
from omba.engine.kernels.skyline import SQUARES, STARTS, skyline_row
from omba.game import Position, Seat
from omba.game.seat import Stack

_ALL_ENTRANCES = tuple(sorted(int(seat.entrance) for seat in Seat))
_TURNED_ORDER: list[list[int]] = SYMMETRIES[:, STACK_ORDER].tolist()
_COLOURING_RANKS: list[int] = COLOURING_RANKS.tolist()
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


class Solution:
    """The chances in every position of one duel, with best play on both sides."""

    def __init__(self, duel: Duel, places: Words, values: Words) -> None:
        self.size = places.nbytes + values.nbytes
        self._terrain = duel.terrain
        self._starts = {label: start for label, _, start in stage_starts(duel)}
        self._places, self._values = places.data, values.data

    def chance(self, position: Position) -> float:
        """The mover's chance before the roll. The position must be of this duel, with both seats still in."""
        mover, free = position.turn, _stacks(position)
        if any(self._terrain):
            free = tuple(stack[height:] for stack, height in zip(free, self._terrain, strict=True))
        skyline = placed = own = 0
        for square in range(SQUARES):
            if stack := free[square]:
                skyline |= len(stack) << 4 * square
                placed += len(stack)
                own += stack.count(mover)
        start = self._starts[position.seats.index(mover), own, placed - own]
        first, symmetry = divmod(self._places[start + skyline_row(skyline) // STARTS], 8)
        colouring, bit = 0, 1
        for square in _TURNED_ORDER[symmetry]:
            for owner in free[square]:
                if owner is mover:
                    colouring |= bit
                bit += bit
        return self._values[first + _COLOURING_RANKS[colouring]] / CERTAIN
