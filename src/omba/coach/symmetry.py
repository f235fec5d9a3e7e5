"""A position turned and mirrored, in every way that leaves the game the same."""

from dataclasses import replace

from omba.game import Position, Seat

# For each square, the one whose stack lands there. For each seat, the one that it becomes.
_QUARTER_TURN = (2, 5, 8, 1, 4, 7, 0, 3, 6), dict(zip(Seat, map(Seat, "WNES"), strict=True))
_MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6), dict(zip(Seat, map(Seat, "SENW"), strict=True))


def symmetries(position: Position) -> list[Position]:
    """The position first. Every other one is mirrored, if only two are in: a mirror reverses the order of play."""
    found = []
    for _ in Seat:
        found += [position, _moved(position, *_MIRROR)] if len(position.seats) == 2 else [position]
        position = _moved(position, *_QUARTER_TURN)
    return found


def _moved(position: Position, squares: tuple[int, ...], seats: dict[Seat, Seat]) -> Position:
    stacks = tuple(tuple(seats[owner] for owner in position.stacks[square]) for square in squares)
    still_in = tuple(seats[seat] for seat in position.seats)
    return replace(position, stacks=stacks, seats=still_in, turn=seats[position.turn])
