"""A position as two words, and the rules that lead on from it. Seats are 0 to 3: S, W, N, E.

The **board** has the height map in its low 36 bits. Above them come two bits for the owner of each cube, stack after
stack from a1, each from the bottom up.

The **status** has, from its lowest bit: four bits for each seat's reserve, one bit for each seat that is in, two for
the turn, and one each for `reroll` and `any-entrance`.

An **action** is a move's number, as in `omba.engine.numbering`. Moves are listed by `legal_actions` alone.
"""

from omba.engine.kernels.action_sets import bit_count, has_action, with_actions
from omba.engine.kernels.compiling import Ints, inline_kernel, kernel
from omba.engine.kernels.height_maps import (
    DOCK,
    FACES,
    SQUARES,
    ends,
    height,
    known_reach,
    known_row,
    reach,
    running_totals,
)
from omba.engine.numbering import ACTIONS, OUT
from omba.game.limits import MAX_CUBES

SEATS = 4
RESERVE = SQUARES
ORIGINS = RESERVE + 1

OWNERS_SHIFT = 4 * SQUARES
SEATS_SHIFT = 4 * SEATS
TURN_SHIFT = SEATS_SHIFT + SEATS
REROLL = 4 << TURN_SHIFT
ANY_ENTRANCE = 2 * REROLL

_NINTH = (1 << 16) // SQUARES + 1
"""Vector instructions can't divide."""
_EACH_CUBE = sum(1 << OWNERS_SHIFT + 2 * cube for cube in range(MAX_CUBES))


@kernel
def height_map_of(board: int) -> int:
    return board & (1 << OWNERS_SHIFT) - 1


@kernel
def _above(board: int, square: int) -> int:
    """The bit where the owner of a cube put on top of a square would go."""
    return OWNERS_SHIFT + 2 * height(running_totals(board), square)


@kernel
def owner(board: int, square: int, depth: int) -> int:
    """Whose cube has `depth` others on top of it."""
    return board >> _above(board, square) - 2 * (depth + 1) & 3


@kernel
def reserve(status: int, seat: int) -> int:
    return status >> 4 * seat & 15


@kernel
def is_in(status: int, seat: int) -> int:
    return status >> SEATS_SHIFT + seat & 1


@kernel
def seat_count(status: int) -> int:
    return bit_count(status >> SEATS_SHIFT & 15)


@kernel
def turn(status: int) -> int:
    return status >> TURN_SHIFT & 3


@kernel
def rerolls(status: int, seat: int) -> bool:
    """Whether a face with no move is rolled again, provided that some face has one."""
    return status & REROLL != 0 and reserve(status, seat) > 0


@kernel
def entry_reach(reaches: Ints, height_map: int, row: int, status: int, seat: int) -> int:
    """The reach of a seat's reserve: nothing, if it is empty."""
    found = 0
    if reserve(status, seat):
        for entrance in range(SEATS):
            if entrance == seat or status & ANY_ENTRANCE:
                found |= reach(reaches, height_map, row, DOCK + entrance)
    return found


@kernel
def standing_faces(status: int, union: int) -> int:
    """The faces that can stand, as a set with face 1 in the lowest bit, given the union of the mover's reaches."""
    if union == 0 or not rerolls(status, turn(status)):
        return (1 << FACES) - 1
    faces = 0
    for face in range(1, FACES + 1):
        faces |= (ends(union, face) != 0) << face - 1
    return faces


@inline_kernel
def legal_actions(reaches: Ints, board: int, status: int, face: int) -> tuple[int, int, int]:
    """A face's set of actions, and then the union of the mover's reaches.

    Without a move the set holds going out, or nothing if the face is rolled again. The dice make every branch a guess,
    so it has next to none.
    """
    row, mover = known_row(reaches, height_map_of(board)), turn(status)
    union = known_reach(reaches, row, DOCK + mover)
    if status & ANY_ENTRANCE:
        for entrance in range(SEATS):
            union |= known_reach(reaches, row, DOCK + entrance)
    union &= -reserve(status, mover) >> 4
    low, high = with_actions(0, 0, RESERVE, ends(union, face))
    differences = board ^ mover * _EACH_CUBE
    others = differences | differences >> 1
    for origin in range(SQUARES):
        found = known_reach(reaches, row, origin) & (others >> _above(board, origin) - 2 & 1) - 1
        low, high = with_actions(low, high, origin, ends(found, face))
        union |= found
    goes_out = (ends(union, face) == 0) & ((union == 0) | (not rerolls(status, mover)))
    # Going out is numbered as if it began at one more origin.
    return *with_actions(low, high, ORIGINS, goes_out), union


@kernel
def list_actions(reaches: Ints, board: int, status: int, actions: Ints, faces: Ints) -> int:
    """Fill in the actions of all faces, ascending, and return how many there are. Each array has room for `ACTIONS`.

    With each action go the faces that allow it, face 1 in the lowest bit. So going out is last, if a face that stands
    has no move.
    """
    for action in range(ACTIONS):
        faces[action] = 0
    for lane in range(FACES):
        low, high, _ = legal_actions(reaches, board, status, lane + 1)
        for action in range(ACTIONS):
            faces[action] |= has_action(low, high, action) << lane
    count = 0
    for action in range(ACTIONS):
        actions[count], faces[count] = action, faces[action]
        count += faces[count] != 0
    return count


@kernel
def _pass_turn(status: int) -> int:
    later = (status >> SEATS_SHIFT & 15) * 0x11 >> turn(status) + 1
    seat = turn(status) + 1 + (later & 1 == 0) + (later & 3 == 0) & 3
    return status & ~(3 << TURN_SHIFT) | seat << TURN_SHIFT


@inline_kernel
def play(board: int, status: int, action: int) -> tuple[int, int]:
    """The board and status after an action that is known to be legal. Working out every case spares the branches."""
    origin = action * _NINTH >> 16
    end, mover = action - SQUARES * origin, turn(status)
    cut = _above(board, origin) - 2 & 63
    lifted = (board >> cut >> 2 << cut | board & (1 << cut) - 1) - (1 << 4 * origin)
    lifted = lifted if origin < RESERVE else board
    gap = _above(lifted, end)
    placed = (lifted >> gap << gap + 2 | mover << gap | lifted & (1 << gap) - 1) + (1 << 4 * end)
    moved, left = status - ((origin == RESERVE) << 4 * mover), _without_mover(status)
    return board if action == OUT else placed, _pass_turn(left if action == OUT else moved)


@kernel
def _without_mover(status: int) -> int:
    return status & ~(15 << 4 * turn(status) | 1 << SEATS_SHIFT + turn(status))


@kernel
def go_out(status: int) -> int:
    """The status after the mover has gone out. The board stays as it is."""
    return _pass_turn(_without_mover(status))
