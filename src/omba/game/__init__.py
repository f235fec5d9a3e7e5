"""The rules and the notation: no randomness, no I/O, and nothing but the standard library."""

from omba.game.board import Square
from omba.game.errors import IllegalMoveError, NotationError, OmbaError
from omba.game.limits import FACES, TURN_LIMIT
from omba.game.move import Move, Step
from omba.game.position import Position
from omba.game.record import Record
from omba.game.seat import Seat
from omba.game.turn import Turn

__all__ = [
    "FACES",
    "TURN_LIMIT",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "OmbaError",
    "Position",
    "Record",
    "Seat",
    "Square",
    "Step",
    "Turn",
]
