"""Static scores of a seat's position, with no search."""

from collections.abc import Callable
from statistics import fmean

from omba.game import FACES, Position, Seat

Score = Callable[[Position, Seat], float]
"""How much a seat likes a position."""


def free_cubes(position: Position, seat: Seat) -> int:
    """The seat's cubes that are in reserve or on top of a stack."""
    return position.reserve(seat) + sum(stack[-1] is seat for stack in position.stacks if stack)


def safe_face_count(position: Position, seat: Seat) -> int:
    return len(position.safe_faces(seat))


def safety(position: Position, seat: Seat) -> float:
    """The seat's chance of lasting through a roll, on the board as it stands."""
    faces = safe_face_count(position, seat)
    return 1 if position.reroll and position.reserve(seat) and faces else faces / len(FACES)


def lead(score: Score) -> Score:
    """A seat's score less the mean of its rivals'."""

    def over_rivals(position: Position, seat: Seat) -> float:
        return score(position, seat) - fmean([score(position, rival) for rival in position.seats if rival != seat])

    return over_rivals


lead_in_faces = lead(safe_face_count)
