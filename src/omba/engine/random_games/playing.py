"""The kernel of random games. The dice make every branch a guess, so it is written to have few.

**Tops** is a word with 16 bits for each seat, South lowest: the squares where that seat's cube is uncovered.
"""

import numpy as np
from numpy.typing import NDArray

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.skyline import ALL_SQUARES, FACES, SQUARES, ends, height, lowest_square, reach, skyline_row
from omba.engine.kernels.state import (
    MOST_MOVES,
    RESERVE,
    SEATS,
    entry_reach,
    go_out,
    owner,
    play,
    rerolls,
    seat_count,
    skyline_of,
    turn,
)
from omba.game import TURN_LIMIT

Bytes = NDArray[np.uint8]

_VECTOR = 16
ACTIONS_ROOM = MOST_MOVES + _VECTOR

_EACH_SEAT = sum(1 << 16 * seat for seat in range(SEATS))
_LISTS = [[square for square in range(SQUARES) if squares >> square & 1] for squares in range(1 << SQUARES)]
_LISTED = np.array([squares + [0] * (_VECTOR - len(squares)) for squares in _LISTS], np.uint8)
_COUNTS = np.array([len(squares) for squares in _LISTS], np.uint8)

# The constants of the SplitMix64 generator.
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


@kernel
def _draws(counter: np.uint64) -> tuple[int, int]:
    """Two numbers of 32 random bits. Times a count, the bits above those choose one of that many."""
    bits = (counter ^ counter >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    word = int(np.int64(bits ^ bits >> np.uint64(31)))
    return word & 0xFFFFFFFF, word >> 32 & 0xFFFFFFFF


@kernel
def _with_top(tops: int, board: int, square: int) -> int:
    """Tops, with one square read afresh from the board."""
    occupied = height(board, square) != 0
    return tops & ~(_EACH_SEAT << square) | occupied << 16 * owner(board, square, 0) + square


@kernel
def _append(actions: Bytes, count: int, origin: int, squares: int) -> int:
    """List an origin's actions after the first `count`. It is one vector write, whose excess the next overwrites."""
    for place in range(_VECTOR):
        actions[(count & 127) + place] = SQUARES * origin + _LISTED[squares, place]
    return count + int(_COUNTS[squares])


@kernel
def play_games(
    reaches: Ints, start: int, opening: int, games: int, counter: np.uint64, actions: Bytes, wins: Ints
) -> int:
    """Play from the board `start` with the status `opening`. Add to each seat's `wins`, and return the turns taken."""
    first_tops, total = 0, 0
    for square in range(SQUARES):
        first_tops = _with_top(first_tops, start, square)
    for _ in range(games):
        board, status, tops, seats, turns = start, opening, first_tops, seat_count(opening), 0
        while seats > 1 and turns < TURN_LIMIT:
            counter += _STRIDE
            for_face, for_move = _draws(counter)
            face, mover, skyline = 1 + (for_face * FACES >> 32), turn(status), skyline_of(board)
            row = skyline_row(skyline)
            union = entry_reach(reaches, skyline, row, status, mover)
            count = _append(actions, 0, RESERVE, ends(union, face))
            uncovered = tops >> 16 * mover & ALL_SQUARES
            while uncovered:
                origin = lowest_square(uncovered)
                uncovered &= uncovered - 1
                found = reach(reaches, skyline, row, origin)
                union |= found
                count = _append(actions, count, origin, ends(found, face))
            if count:
                action = int(actions[for_move * count >> 32])
                origin, end = action // SQUARES, action % SQUARES
                board, status = play(board, status, action)
                tops = tops & ~(_EACH_SEAT << end) | 1 << 16 * mover + end
                if origin != RESERVE:
                    tops = _with_top(tops, board, origin)
            elif union and rerolls(status, mover):
                continue
            else:
                status, seats = go_out(status), seats - 1
            turns += 1
        wins[turn(status)] += seats == 1
        total += turns
    return total
