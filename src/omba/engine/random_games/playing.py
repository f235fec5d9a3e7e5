"""The kernel of random games. The dice make every branch a guess, so it is written to have few.

Several games take turns, each in a **slot** of three words: board, status and turns. While the others move, a game's
row of the height map table arrives from memory.
"""

import numpy as np

from omba.engine.kernels.action_sets import LOW_ACTIONS, action_count, bit_count, nth_action
from omba.engine.kernels.compiling import Ints, inline_kernel, kernel
from omba.engine.kernels.height_maps import FACES, SQUARES, prefetch_row
from omba.engine.kernels.state import RESERVE, height_map_of, legal_actions, play, seat_count, turn
from omba.game import TURN_LIMIT

SLOTS = 8
SLOT_WORDS = 3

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


@inline_kernel
def _take_turn(reaches: Ints, board: int, status: int, counter: np.uint64) -> tuple[int, int]:
    """The board and status after one roll. If it has to be rolled again, they are as they were."""
    for_face, for_move = _draws(counter)
    low, high, _ = legal_actions(reaches, board, status, 1 + (for_face * FACES >> 32))
    count = action_count(low, high)
    if count == 0:
        return board, status
    # A draw counts the moves as `Position.moves` lists them, with the entries first.
    index = (for_move * count >> 32) - bit_count(high >> SQUARES * RESERVE - LOW_ACTIONS)
    return play(board, status, nth_action(low, high, index + count * (index < 0)))


@kernel
def play_games(reaches: Ints, start: tuple[int, int], games: int, counter: np.uint64, slots: Ints, wins: Ints) -> int:
    """Play from a board and status. Add to each seat's `wins`, and return the turns taken."""
    live, slot, total = 0, 0, 0
    while live or games:
        if games and live < SLOTS:
            _keep(slots, live, start[0], start[1], 0)
            live, games = live + 1, games - 1
        slot = slot + 1 if slot + 1 < live else 0
        counter += _STRIDE
        board, before, turns = _kept(slots, slot)
        board, status = _take_turn(reaches, board, before, counter)
        turns += status != before
        won = seat_count(status) == 1
        if won or turns == TURN_LIMIT:
            wins[turn(status)] += won
            live, total = live - 1, total + turns
            board, status, turns = _kept(slots, live)
        else:
            prefetch_row(reaches, height_map_of(board))
        _keep(slots, slot, board, status, turns)
    return total


@kernel
def _keep(slots: Ints, slot: int, board: int, status: int, turns: int) -> None:
    slots[slot, 0], slots[slot, 1], slots[slot, 2] = board, status, turns


@kernel
def _kept(slots: Ints, slot: int) -> tuple[int, int, int]:
    return slots[slot, 0], slots[slot, 1], slots[slot, 2]
