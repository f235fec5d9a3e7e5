"""From the kernels' words back to the game, and why an action is refused."""

from omba.engine.kernels.skyline import SQUARES
from omba.engine.kernels.state import OWNERS_SHIFT, SEATS_SHIFT, TURN_SHIFT
from omba.game import IllegalMoveError, Position
from omba.game.seat import SEATS
from omba.research.episode import Episode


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


def refusal(position: Position, roll: int, action: int) -> IllegalMoveError:
    """The error for an action that is known to be illegal, with the rule that it breaks."""
    try:
        Episode(position, position, roll).after(action)
    except IllegalMoveError as error:
        return IllegalMoveError(
            f"{error} The position is '{position}', with a roll of {roll}.", error.code, error.facts
        )
    raise AssertionError(f"The kernels refuse action {action} in '{position}', but a roll of {roll} allows it.")
