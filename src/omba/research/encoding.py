"""Actions and observations as numbers, the same in every environment.

The numbers of **actions** are those of `omba.engine.numbering`.

An **observation** is a flat array of small counts, whose parts are in `FIELDS`. It names a seat by its **side**: 0 for
the observer, then clockwise, so that 2 is opposite. The board is never turned, so squares match the actions.
"""

from itertools import accumulate, islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omba.engine.numbering import ACTIONS, MOVES_BY_ACTION, OUT, action_number
from omba.game import FACES, IllegalMoveError, Move, OmbaError, Position, Seat
from omba.game.board import SQUARES
from omba.game.checks import as_roll, as_seat, as_type, shown, whole_number
from omba.game.limits import MAX_CUBES
from omba.game.move import as_move
from omba.game.seat import SEATS

__all__ = ["ACTIONS", "FIELDS", "OBSERVATION_SIZE", "OUT", "action_mask", "action_of", "decode", "move_of", "observe"]

Bytes = NDArray[np.int8]

_PLANE = len(SQUARES)

_SIZES = {
    "heights": _PLANE,
    "tops": len(SEATS) * _PLANE,  # At 9 * side + square, 1 if that side owns the top cube.
    "seconds": len(SEATS) * _PLANE,  # Likewise for the cube just under it.
    "deeper": MAX_CUBES - 2,  # 1 + side for each cube below those, stack after stack from a1, each from the bottom up.
    "reserves": len(SEATS),
    "in": len(SEATS),
    "turn": len(SEATS),
    "seat": len(SEATS),  # The observer's own, in the order S, W, N, E.
    "roll": len(FACES),
    "cubes": 1,
    "reroll": 1,
    "any_entrance": 1,
}
_STARTS = tuple(accumulate(_SIZES.values(), initial=0))
HEIGHTS, TOPS, SECONDS, DEEPER, RESERVES, IN, TURN, SEAT, ROLL, CUBES, REROLL, ANY_ENTRANCE, OBSERVATION_SIZE = _STARTS

FIELDS = {name: slice(start, start + size) for (name, size), start in zip(_SIZES.items(), _STARTS, strict=False)}
"""Where each part of an observation is."""

_CLOCKWISE = {seat: SEATS[index:] + SEATS[:index] for index, seat in enumerate(SEATS)}
_SIDES = {seat: {other: side for side, other in enumerate(order)} for seat, order in _CLOCKWISE.items()}


def action_of(move: Move | str | None) -> int:
    """The number of a move, or of going out ("out" or None)."""
    return action_number(as_move(move))


def move_of(action: int) -> Move | None:
    """The move with that number, or None for going out."""
    number = whole_number(action, range(ACTIONS))
    if number is None:
        raise IllegalMoveError(f"An action is a whole number from 0 to {OUT}, not {shown(action)}.")
    return MOVES_BY_ACTION[number]


def action_mask(position: Position, roll: int) -> Bytes:
    """1 for each legal action. There is none once the game is over, or for a roll that must be rolled again."""
    mask = bytearray(ACTIONS)
    moves = as_type(position, Position, "position").moves(roll)
    for move in moves:
        mask[action_number(move)] = 1
    mask[OUT] = not moves and roll in position.rolls()
    return np.frombuffer(mask, np.int8)


def observe(position: Position, roll: int | None, seat: Seat | str) -> Bytes:
    """The position and the roll, which is None before it is made, as one seat sees them."""
    seat = as_seat(seat)
    sides, seen, deeper = _SIDES[seat], bytearray(OBSERVATION_SIZE), DEEPER
    seen[HEIGHTS:TOPS] = as_type(position, Position, "position").heights
    for square, stack in enumerate(position.stacks):
        if stack:
            seen[TOPS + _PLANE * sides[stack[-1]] + square] = 1
            if len(stack) > 1:
                seen[SECONDS + _PLANE * sides[stack[-2]] + square] = 1
                for owner in stack[:-2]:
                    seen[deeper] = 1 + sides[owner]
                    deeper += 1
    for other in position.seats:
        seen[RESERVES + sides[other]] = position.reserve(other)
        seen[IN + sides[other]] = 1
    seen[TURN + sides[position.turn]] = seen[SEAT + _SIDES[Seat.S][seat]] = 1
    if roll is not None:
        seen[ROLL + as_roll(roll) - 1] = 1
    seen[CUBES:] = position.cubes, position.reroll, position.any_entrance
    return np.frombuffer(seen, np.int8)


def decode(observation: ArrayLike) -> tuple[Position, int | None, Seat]:
    """The position, roll and seat that `observe` was given. The numbers may have become floats since."""
    try:
        given = np.asarray(observation, float)
    except (TypeError, ValueError):
        raise OmbaError(f"An observation is an array of numbers, not {shown(observation)}.") from None
    if given.shape != (OBSERVATION_SIZE,):
        raise OmbaError(f"An observation has the shape ({OBSERVATION_SIZE},), not {given.shape}.")
    if not np.isin(given, range(MAX_CUBES + 1)).all():
        raise OmbaError(f"An observation holds only whole numbers from 0 to {MAX_CUBES}.")
    try:
        found = _read(given.astype(int).tolist())
    except (ValueError, IndexError):
        found = None
    if found is None or not np.array_equal(observe(*found), given):
        raise OmbaError("That is not the observation of any position.")
    return found


def _read(seen: list[int]) -> tuple[Position, int | None, Seat]:
    seat = SEATS[seen[FIELDS["seat"]].index(1)]
    by_side, deeper = _CLOCKWISE[seat], iter(seen[FIELDS["deeper"]])
    stacks = []
    for square, height in enumerate(seen[FIELDS["heights"]]):
        sides = [number - 1 for number in islice(deeper, max(height - 2, 0))]
        sides += [
            side for plane in (SECONDS, TOPS) for side in range(len(SEATS)) if seen[plane + _PLANE * side + square]
        ]
        stacks.append(tuple(by_side[side] for side in sides))
    seats = tuple(other for other, is_in in zip(by_side, seen[FIELDS["in"]], strict=True) if is_in)
    turn = by_side[seen[FIELDS["turn"]].index(1)]
    position = Position(tuple(stacks), seats, turn, seen[CUBES], bool(seen[REROLL]), bool(seen[ANY_ENTRANCE]))
    return position, next((face for face in FACES if seen[ROLL + face - 1]), None), seat
