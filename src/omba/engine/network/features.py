"""What the network sees: a short list of the facts that hold, each a number below `FEATURES`.

All is seen from the mover's side. The board is turned to put their entrance at the bottom or, once entrances no longer
matter, its heaviest side. Then it is mirrored to lean left.

A seat appears as its **role**: 0 for the mover, 1 for whoever moves next, and so on, or `TERRAIN` once it is out.
"""

from itertools import accumulate

import numpy as np

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.height_maps import EACH_LANE, SQUARES, face_count, height, reach, reach_row
from omba.engine.kernels.state import (
    ANY_ENTRANCE,
    SEATS,
    SEATS_SHIFT,
    entry_reach,
    height_map_of,
    is_in,
    owner,
    rerolls,
    reserve,
    turn,
)

TERRAIN = SEATS
MOST_ACTIVE = 64

# How many values each part of a fact can take. Anything larger counts as the last.
_OWNERS, _HEIGHTS, _DEPTHS, _SIDES, _RESERVES, _FREE, _COUNTS = SEATS + 1, 7, 3, SEATS + 1, 5, 4, 7

_SEATS_IN, _TOP, _BURIED, _FREE_CUBE, _WAITING, _SAFETY, _THREAT, FEATURES = accumulate(
    [
        0,
        SEATS + 1,  # how many seats are in
        SQUARES * _HEIGHTS * _OWNERS,  # a stack: where, how high, and who is on top
        SQUARES * _DEPTHS * SEATS,  # a covered cube that may yet get free: where, how deep, and whose
        SEATS * _COUNTS * _COUNTS,  # a free cube: whose, the faces that move it, and the most that let a rival cover it
        SEATS * _SIDES * _RESERVES,  # a reserve: whose, by which side it enters, and how many
        SEATS * _FREE * _COUNTS * 2,  # a seat: its free cubes, its safe faces, and whether it may roll again
        SEATS * SEATS * (_FREE - 1) * _COUNTS,  # two seats: the second's free cubes, and the first's faces onto them
    ]
)

_GRID = np.arange(SQUARES).reshape(3, 3)
_VIEWS = np.array(
    [[np.argsort(np.rot90(_GRID, -seat)[:, ::flip].ravel()) for flip in (1, -1)] for seat in range(SEATS)]
)
"""For each side at the bottom, plain and mirrored, where each square is seen."""
_LEAN = np.outer([1 << 7, 1 << 14, 1], [1, 0, -1]).ravel()
_SINKING = np.outer([1, 0, -1], [7, 8, 7]).ravel()[_VIEWS[:, 0]]
"""For each side at the bottom, how much a stack on each square weighs it down."""

# What `notes` holds for each role.
_REACH, _TOPS, _FREE_CUBES, NOTES = range(4)


@kernel
def _roles(status: int) -> int:
    """Four bits for each seat's role, and above them the number of seats that are in."""
    roles, count = 0, 0
    for step in range(SEATS):
        seat = turn(status) + step & 3
        roles |= (count if is_in(status, seat) else TERRAIN) << 4 * seat
        count += is_in(status, seat)
    return roles | count << 4 * SEATS


@kernel
def _role(roles: int, seat: int) -> int:
    return roles >> 4 * seat & 15


@kernel
def list_features(reaches: Ints, board: int, status: int, notes: Ints, active: Ints) -> int:
    """Fill in the facts that hold, and return how many there are. `notes` is scratch space, `NOTES` by `SEATS`."""
    height_map, roles = height_map_of(board), _roles(status)
    row, seats = reach_row(height_map), roles >> 4 * SEATS
    bottom = _bottom_side(board, status, roles)
    mirrored = _survey(reaches, board, status, roles, row, bottom, notes)
    active[0] = _SEATS_IN + seats
    count = 1

    for square in range(SQUARES):
        stack = height(height_map, square)
        if stack == 0:
            continue
        seen, top = _VIEWS[bottom, mirrored, square], _role(roles, owner(board, square, 0))
        active[count] = _TOP + (seen * _HEIGHTS + min(stack, _HEIGHTS) - 1) * _OWNERS + top
        count += 1
        if top == TERRAIN:
            continue
        danger = 0
        for rival in range(seats):
            danger = max(danger, (rival != top) * face_count(notes[_REACH, rival] & EACH_LANE << square))
        moving = face_count(reach(reaches, height_map, row, square))
        active[count] = _FREE_CUBE + (top * _COUNTS + moving) * _COUNTS + danger
        count += 1
        for depth in range(1, stack):
            buried = _role(roles, owner(board, square, depth))
            if buried == TERRAIN:
                break
            active[count] = _BURIED + (seen * _DEPTHS + min(depth, _DEPTHS) - 1) * SEATS + buried
            count += 1

    return _list_seats(status, roles, mirrored, notes, active, count)


@kernel
def _bottom_side(board: int, status: int, roles: int) -> int:
    if status & (1 << SEATS_SHIFT) - 1 and not status & ANY_ENTRANCE:
        return turn(status)
    south = west = 0
    for square in range(SQUARES):
        stack = height(board, square)
        weight = 8 * stack + _role(roles, owner(board, square, 0)) if stack else 0
        south += _SINKING[0, square] * weight
        west += _SINKING[1, square] * weight
    return 2 * (south < 0) if abs(south) >= abs(west) else 1 + 2 * (west < 0)


@kernel
def _survey(reaches: Ints, board: int, status: int, roles: int, row: int, bottom: int, notes: Ints) -> int:
    """Take notes on each role, and return 1 if the board is to be mirrored."""
    height_map = height_map_of(board)
    for seat in range(SEATS):
        role = _role(roles, seat)
        if role != TERRAIN:
            notes[_REACH, role] = entry_reach(reaches, height_map, row, status, seat)
            notes[_TOPS, role] = 0
            notes[_FREE_CUBES, role] = reserve(status, seat)
    lean = 0
    for square in range(SQUARES):
        stack = height(height_map, square)
        if stack:
            role = _role(roles, owner(board, square, 0))
            lean += _LEAN[_VIEWS[bottom, 0, square]] * (8 * stack + role)
            if role != TERRAIN:
                notes[_REACH, role] |= reach(reaches, height_map, row, square)
                notes[_TOPS, role] |= 1 << square
                notes[_FREE_CUBES, role] += 1
    return 1 if lean < 0 else 0


@kernel
def _list_seats(status: int, roles: int, mirrored: int, notes: Ints, active: Ints, count: int) -> int:
    for seat in range(SEATS):
        role = _role(roles, seat)
        if role == TERRAIN:
            continue
        if reserve(status, seat):
            side = SEATS if status & ANY_ENTRANCE else (seat - turn(status)) * (1 - 2 * mirrored) & 3
            active[count] = _WAITING + (role * _SIDES + side) * _RESERVES + min(reserve(status, seat), _RESERVES) - 1
            count += 1
        free, safe = min(notes[_FREE_CUBES, role], _FREE - 1), face_count(notes[_REACH, role])
        active[count] = _SAFETY + ((role * _FREE + free) * _COUNTS + safe) * 2 + rerolls(status, seat)
        count += 1
        for rival in range(roles >> 4 * SEATS):
            if rival != role and notes[_TOPS, role]:
                onto = face_count(notes[_REACH, rival] & notes[_TOPS, role] * EACH_LANE)
                active[count] = _THREAT + ((rival * SEATS + role) * (_FREE - 1) + free - 1) * _COUNTS + onto
                count += 1
    return count
