"""The four places at the board."""

from enum import StrEnum

from omba.game.board import Square


class Seat(StrEnum):
    """A player's side of the board. Turns go clockwise, in this order."""

    S = "S"
    W = "W"
    N = "N"
    E = "E"

    @property
    def label(self) -> str:
        """The seat's name in full, which is also its tag in a record."""
        return _LABELS[self]

    @property
    def entrance(self) -> Square:
        """The square by which the seat's cubes come onto the board."""
        return _ENTRANCES[self]


Stack = tuple[Seat, ...]
"""The owners of the cubes on a square, from the bottom up."""

SEATS = tuple(Seat)
SEATING = {2: (Seat.S, Seat.N), 3: (Seat.S, Seat.W, Seat.N), 4: SEATS}
"""Where two, three and four players sit."""

_LABELS = {Seat.S: "South", Seat.W: "West", Seat.N: "North", Seat.E: "East"}
_ENTRANCES = {Seat.S: Square.b1, Seat.W: Square.a2, Seat.N: Square.b3, Seat.E: Square.c2}
