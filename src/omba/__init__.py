"""Omba, a dice game for two to four players. Importing this needs only the standard library."""

from omba.game import IllegalMoveError, Move, NotationError, OmbaError, Position, Record, Seat, Square, Step, Turn

__all__ = [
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
