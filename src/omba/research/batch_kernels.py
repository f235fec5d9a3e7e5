"""The kernels of many games at once. The dice make every branch a guess, so they are written to have few.

A **game** is a column of words: the board and the status, the roll, the turns taken, and the set of legal actions. So
a loop without branches can take several games in one vector instruction.

A **draw** is a random fraction, from 0 up to but not including 1.
"""

import numpy as np
from numpy.typing import NDArray

from omba.engine.kernels.action_sets import LOW_ACTIONS, action_count, bit_count, has_action, nth_action
from omba.engine.kernels.compiling import Floats, Ints, kernel
from omba.engine.kernels.height_maps import FACES, prefetch_row
from omba.engine.kernels.state import (
    REROLL,
    SEATS,
    go_out,
    height_map_of,
    is_in,
    legal_actions,
    play,
    seat_count,
    standing_faces,
    turn,
)
from omba.game import TURN_LIMIT
from omba.research.encoding import ACTIONS, OUT
from omba.research.simd import spread_bits

Flags = NDArray[np.bool_]
Fractions = NDArray[np.float64]

GAME_WORDS = 6
BOARD, STATUS, ROLL, TURNS, LOW, HIGH = range(GAME_WORDS)

_AHEAD = 8
"""While so many games roll, another's row of the height map table arrives from memory."""


@kernel
def first_illegal(games: Ints, actions: Ints) -> int:
    """The first game whose action is illegal, or else the number of games."""
    first = len(actions)
    for game in range(len(actions)):
        action = actions[game]
        legal = (action >= 0) & (action < ACTIONS) & has_action(games[LOW, game], games[HIGH, game], action)
        first = min(first, game + (len(actions) & -legal))
    return first


@kernel
def pick(games: Ints, draws: Fractions, actions: Ints) -> None:
    """Choose a legal action in each game."""
    for game in range(len(actions)):
        low, high = games[LOW, game], games[HIGH, game]
        actions[game] = nth_action(low, high, int(draws[game] * action_count(low, high)))


@kernel
def take_turns(
    games: Ints, actions: Ints, start: tuple[int, int], rewards: Floats, terminated: Flags, truncated: Flags
) -> None:
    """Play legal actions, fill in the blank results, and begin again wherever a game ends."""
    players = seat_count(start[1])
    for game in range(len(actions)):
        status, stopped = games[STATUS, game], games[TURNS, game] + 1 == TURN_LIMIT
        if actions[game] == OUT:
            rewards[game, _player(players, turn(status))] = -1 / (players - 1)
            status = go_out(status)
        elif not stopped:
            continue
        left = seat_count(status)
        if left == 1 or stopped:
            terminated[game], truncated[game] = left == 1, left > 1
            share = (players - left) / ((players - 1) * left)
            for seat in range(SEATS):
                rewards[game, _player(players, seat) * is_in(start[1], seat)] += share * is_in(status, seat)
    boards, statuses, turns = games[BOARD], games[STATUS], games[TURNS]
    for game in range(len(actions)):
        board, status = play(boards[game], statuses[game], actions[game])
        taken = turns[game] + 1
        ended = terminated[game] | truncated[game]
        boards[game], statuses[game], turns[game] = (start[0], start[1], 0) if ended else (board, status, taken)


@kernel
def roll_dice(reaches: Ints, games: Ints, draws: Fractions, players: int, movers: Ints, masks: Flags) -> None:
    """Give every game its roll and its legal actions, and say whose turn it is."""
    count = len(draws)
    for game in range(count):
        prefetch_row(reaches, height_map_of(games[BOARD, min(game + _AHEAD, count - 1)]))
        board, status, face = games[BOARD, game], games[STATUS, game], 1 + int(draws[game] * FACES)
        if status & REROLL:
            faces = standing_faces(status, legal_actions(reaches, board, status, face)[2])
            face = 1 + nth_action(faces, 0, int(draws[game] * bit_count(faces)))
        low, high, _ = legal_actions(reaches, board, status, face)
        games[ROLL, game], games[LOW, game], games[HIGH, game] = face, low, high
    for game in range(count):
        movers[game] = _player(players, turn(games[STATUS, game]))
    for game in range(count):
        low, high, first = games[LOW, game], games[HIGH, game], ACTIONS * game
        spread_bits(masks, first, low)
        spread_bits(masks, first + 32, low >> 32)
        spread_bits(masks, first + ACTIONS - 32, low >> ACTIONS - 32 | high << LOW_ACTIONS + 32 - ACTIONS)


@kernel
def _player(players: int, seat: int) -> int:
    """A seat's number among those that began the game."""
    return seat >> (players == 2)
