"""Every position that a duel can reach, with its moves and what the solver says that each gives away.

A **decision** is a position with a face, numbered 6 * position + face - 1. Moves are in the order of their decisions.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from omba.engine.duel.cache import AIM, MOST_CUBES_ON_DEMAND
from omba.engine.duel.layout import Layout, Words
from omba.engine.duel.lookup import Solution, Solved, duel_of, look_up
from omba.engine.duel.solver import solve
from omba.engine.kernels.action_sets import action_count, bit_count, nth_action
from omba.engine.kernels.compiling import Floats, Ints, kernel
from omba.engine.kernels.height_maps import FACES, REACHES, SQUARES, ends
from omba.engine.kernels.packing import pack
from omba.engine.kernels.state import TURN_SHIFT, legal_actions, play, standing_faces
from omba.engine.policies import EQUALLY_GOOD
from omba.game import Position
from omba.research.batch_kernels import BOARD, STATUS, Fractions
from omba.research.encoding import Bytes

MOST_CUBES = MOST_CUBES_ON_DEMAND // 2


@dataclass(frozen=True)
class Graph:
    start: Position
    words: Ints
    """By position, the board and the status. The start comes first."""
    face_chances: Fractions
    """By position, the chance of each face that has a move."""
    out_chances: Fractions
    """By position, the chance of a roll that has none."""
    bounds: Ints
    """By decision, where its moves begin. The last entry is where all end."""
    actions: Bytes
    targets: Words
    """By move, the position that it leads to."""
    losses: Floats
    """By move, the chance that it gives away against the best."""
    perfect: Fractions
    """By move, how often perfect play chooses it: the best share equally."""


@lru_cache(maxsize=1)
def graph_of(start: Position) -> Graph:
    words = _reachable(start)
    face_chances, bounds, actions, after = _moves(words)
    targets = np.searchsorted(_keys(words), _keys(after)).astype(np.int32)
    counts = np.diff(bounds)
    out_chances = 1 - face_chances * np.count_nonzero(counts.reshape(-1, FACES), axis=1)
    firsts, counts = bounds[:-1][counts > 0], counts[counts > 0]
    left = _solved(start, words)[targets]
    losses = (left - np.minimum.reduceat(left, firsts).repeat(counts)).astype(np.float32)
    best = losses <= EQUALLY_GOOD
    losses[best] = 0
    perfect = best / np.add.reduceat(best, firsts, dtype=np.int8).repeat(counts)
    return Graph(start, words, face_chances, out_chances, bounds, actions, targets, losses, perfect)


def _keys(words: Ints) -> Ints:
    """One word for each position. The board and the turn settle the reserves, and six cubes leave room for both."""
    return words[:, BOARD] << 2 | words[:, STATUS] >> TURN_SHIFT & 3


def _reachable(start: Position) -> Ints:
    """In the order of their keys."""
    known = new = np.array([pack(start)], np.int64)
    while len(new):
        *_, after = _moves(new)
        both = np.concatenate([known, after])
        _, firsts = np.unique(_keys(both), return_index=True)
        known, new = both[firsts], both[firsts[firsts >= len(known)]]
    return known


def _moves(words: Ints) -> tuple[Fractions, Ints, Bytes, Ints]:
    """The face chances, bounds and actions of some positions, and the words after each move."""
    face_chances, bounds = np.empty(len(words)), np.zeros(len(words) * FACES + 1, np.int64)
    room = np.empty(len(words) * FACES * MOST_CUBES * SQUARES, np.int64)
    _list_moves(REACHES, words, face_chances, bounds, room)
    actions, after = room[: bounds[-1]].astype(np.int8), words.repeat(np.diff(bounds[::FACES]), axis=0)
    _play_all(after, actions)
    return face_chances, bounds, actions, after


@kernel
def _list_moves(reaches: Ints, words: Ints, face_chances: Fractions, bounds: Ints, actions: Ints) -> None:
    for position in range(len(words)):
        status = words[position, STATUS]
        for face in range(1, FACES + 1):
            low, high, union = legal_actions(reaches, words[position, BOARD], status, face)
            first, count = bounds[FACES * position + face - 1], action_count(low, high) if ends(union, face) else 0
            for index in range(count):
                actions[first + index] = nth_action(low, high, index)
            bounds[FACES * position + face] = first + count
        face_chances[position] = 1 / bit_count(standing_faces(status, union))


@kernel
def _play_all(words: Ints, actions: Bytes) -> None:
    for move in range(len(words)):
        words[move, BOARD], words[move, STATUS] = play(words[move, BOARD], words[move, STATUS], actions[move])


def _solved(start: Position, words: Ints) -> Fractions:
    """The mover's chance in each position."""
    layout, chances = Layout(duel_of(start)), np.empty(len(words))
    _look_up_all(Solution(layout.duel, layout.places, solve(layout, AIM)).solved, words, chances)
    return chances


@kernel
def _look_up_all(solved: Solved, words: Ints, chances: Fractions) -> None:
    terrain, starts, places, values = solved
    for position in range(len(words)):
        chances[position] = look_up(terrain, starts, places, values, words[position, BOARD], words[position, STATUS])


@kernel
def advance(
    chances: Fractions, face_chances: Fractions, bounds: Ints, targets: Words, shares: Fractions, after: Fractions
) -> None:
    """From the chance of being in each position, add up that of each one turn later, given each move's share.

    Here `bounds` is by position.
    """
    for position in range(len(chances)):
        chance = chances[position] * face_chances[position]
        if chance > 0:
            # Unsigned, an index isn't checked for counting from the end.
            for move in range(np.uint64(bounds[position]), np.uint64(bounds[position + 1])):
                after[np.uint32(targets[move])] += chance * shares[move]
