"""Between the game's objects and the kernels' words, whose layout is in `state`."""

from omba.engine.kernels.height_maps import SQUARES
from omba.engine.kernels.state import ANY_ENTRANCE, OWNERS_SHIFT, REROLL, SEATS_SHIFT, TURN_SHIFT
from omba.game import Position
from omba.game.seat import SEATS

_NUMBERS = {seat: number for number, seat in enumerate(SEATS)}


def pack(position: Position) -> tuple[int, int]:
    """The board and the status."""
    board, shift = 0, OWNERS_SHIFT
    for square, stack in enumerate(position.stacks):
        if stack:
            board |= len(stack) << 4 * square
            for owner in stack:
                board |= _NUMBERS[owner] << shift
                shift += 2
    status = _NUMBERS[position.turn] << TURN_SHIFT | REROLL * position.reroll | ANY_ENTRANCE * position.any_entrance
    for seat in position.seats:
        status |= position.reserve(seat) << 4 * _NUMBERS[seat] | 1 << SEATS_SHIFT + _NUMBERS[seat]
    return board, status


def unpack(board: int, status: int, start: Position) -> Position:
    """The position of a game that began at `start`."""
    stacks, owners = [], board >> OWNERS_SHIFT
    for square in range(SQUARES):
        height = board >> 4 * square & 15
        stacks.append(tuple([SEATS[owners >> 2 * level & 3] for level in range(height)]))
        owners >>= 2 * height
    seats = tuple(seat for index, seat in enumerate(SEATS) if status >> SEATS_SHIFT + index & 1)
    return Position(
        tuple(stacks), seats, SEATS[status >> TURN_SHIFT & 3], start.cubes, start.reroll, start.any_entrance
    )
