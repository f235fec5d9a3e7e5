"""The moves of a stage, listed once so that a sweep has nothing left to do but fetch values.

A move carries each bit of a colouring to another position. That **shuffle** is a word with four bits for the new
position of each cube, and the moving cube's old position above them. A cube from the reserve counts as the one after
the last. Many moves share a shuffle, so its effect on every colouring is tabulated once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from omba.engine.duel.layout import COLOURING_RANKS, STACK_ORDER, SYMMETRIES, Layout, Stage, Words, colourings
from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.height_maps import (
    DOCK,
    EACH_LANE,
    REACHES,
    SQUARES,
    STARTS,
    faces_to,
    height,
    reach,
    reach_row,
)
from omba.engine.kernels.state import ORIGINS, RESERVE, SEATS
from omba.game import Seat

Ranks = NDArray[np.uint16]

FIRST, TARGETS, CUBE, FACE_SET = range(4)
"""A move's columns: its successor's values, its row of `targets`, the moving cube, and the faces that allow it."""

BATCH = 4
"""Moves come in fours that share a cube, made up with moves that no face allows."""

_CUBE_SHIFT = 48
_SCATTER = 0x1E3779B97F4A7C15
_ASCENDING = 0xCBA9876543210
_STACK_ORDER = np.array(STACK_ORDER)
_TURNED_ORDER = np.ascontiguousarray(SYMMETRIES[:, _STACK_ORDER])


class Links(NamedTuple):
    bounds: Ints
    """A node's moves run from its entry here to the next."""
    moves: Words
    sources: Ranks
    """By cube, the colourings in which it is the mover's."""
    counts: Ints
    """By cube, how many those are."""
    targets: Ranks
    """What each shuffle makes of its cube's sources."""


def link(layout: Layout, stage: Stage) -> Links:
    height_maps = layout.nodes[stage].height_maps
    terrain = sum(cubes << 4 * square for square, cubes in enumerate(layout.duel.terrain))
    docks = sum(1 << index for index, seat in enumerate(Seat) if seat.entrance in stage.mover.entrances)
    after_move, after_entry = layout.starts[stage.after_move()], layout.starts[stage.after_entry()] if docks else 0
    room = len(height_maps) * BATCH * (2 * stage.placed + 3)  # A cube has up to eight ends, and the reserve nine.
    bounds, moves = np.zeros(len(height_maps) + 1, np.int64), np.empty((room, 4), np.int32)
    shuffles, slots = np.empty(room, np.int64), np.zeros(1 << room.bit_length(), np.int32)
    can_move = stage.mover.placed > 0
    count = _list_moves(
        REACHES, height_maps, terrain, docks, can_move, layout.places, after_move, after_entry,
        bounds, moves, shuffles, slots,
    )  # fmt: skip

    words = colourings(stage.placed, stage.mover.placed) | 1 << stage.placed
    movable = words >> np.arange(stage.placed + 1)[:, None] & 1
    sources, counts = np.argsort(-movable, kind="stable").astype(np.uint16), movable.sum(axis=1, dtype=np.int64)
    targets = np.empty((count, stage.width if docks else counts[0]), np.uint16)
    _tabulate(shuffles, stage.placed, words, sources, counts, targets, np.zeros(128, np.int64))
    return Links(bounds, moves, sources, counts, targets)


@kernel
def _list_moves(
    reaches: Ints, height_maps: Ints, terrain: int, docks: int, can_move: bool, places: Words, after_move: int,
    after_entry: int, bounds: Ints, moves: Words, shuffles: Ints, slots: Words,
) -> int:  # fmt: skip
    """Fill in `bounds`, `moves` and the distinct `shuffles`, of which it returns the number."""
    move = distinct = 0
    for node in range(len(height_maps)):
        free = height_maps[node]
        row = reach_row(terrain + free)
        before, placed = _stack_starts(free, 0)
        for origin in range(ORIGINS):
            found, left, cube, start = 0, free, placed, after_entry
            if origin == RESERVE:
                found = _entries(reaches, terrain + free, row, docks)
            elif can_move and height(free, origin):
                found, left, start = reach(reaches, terrain + free, row, origin), free - (1 << 4 * origin), after_move
                cube = height(before, origin) + height(left, origin)
            for end in range(SQUARES):
                if not found >> end & EACH_LANE:
                    continue
                place = places[start + reach_row(left + (1 << 4 * end)) // STARTS]
                shuffle = _shuffle(before, left, cube, end, place & 7)
                slot = _slot(slots, shuffles, shuffle)
                if not slots[slot]:
                    shuffles[distinct] = shuffle
                    distinct += 1
                    slots[slot] = distinct
                moves[move, FIRST], moves[move, TARGETS] = place >> 3, slots[slot] - 1
                moves[move, CUBE], moves[move, FACE_SET] = cube, faces_to(found, end)
                move += 1
            while move % BATCH:
                moves[move, FIRST], moves[move, TARGETS] = moves[move - 1, FIRST], moves[move - 1, TARGETS]
                moves[move, CUBE], moves[move, FACE_SET] = cube, 0
                move += 1
        bounds[node + 1] = move
    return distinct


@kernel
def _entries(reaches: Ints, height_map: int, row: int, docks: int) -> int:
    """The reach of a reserve that may enter by the entrances of a set of seats."""
    found = 0
    for seat in range(SEATS):
        if docks >> seat & 1:
            found |= reach(reaches, height_map, row, DOCK + seat)
    return found


@kernel
def _slot(slots: Words, shuffles: Ints, shuffle: int) -> int:
    """A shuffle's slot in the hash table. That holds its row plus one, or nothing yet."""
    last = len(slots) - 1
    slot = shuffle * _SCATTER >> 40 & last
    while slots[slot] and shuffles[slots[slot] - 1] != shuffle:
        slot = slot + 1 & last
    return slot


@kernel
def _stack_starts(height_map: int, symmetry: int) -> tuple[int, int]:
    """Four bits for each square: where its stack starts in a colouring of the turned board. Then the cubes in all."""
    starts = total = 0
    for index in range(SQUARES):
        square = _TURNED_ORDER[symmetry, index]
        starts |= total << 4 * square
        total += height(height_map, square)
    return starts, total


@kernel
def _shuffle(before: int, left: int, cube: int, end: int, symmetry: int) -> int:
    """`before` says where the stacks started, and `left` is the height map without the moving cube."""
    after, _ = _stack_starts(left + (1 << 4 * end), symmetry)
    shuffle = cube << _CUBE_SHIFT | height(after, end) + height(left, end) << 4 * cube
    for square in range(SQUARES):
        positions = _ASCENDING >> 4 * height(after, square) & (1 << 4 * height(left, square)) - 1
        shuffle |= positions << 4 * height(before, square)
    return shuffle


@kernel
def _tabulate(
    shuffles: Ints, placed: int, words: Ints, sources: Ranks, counts: Ints, targets: Ranks, halves: Ints
) -> None:
    """Fill in `targets`. `halves` is room for what a shuffle makes of the low six bits, and of the high six."""
    for row in range(len(targets)):
        shuffle = shuffles[row]
        for position in range(placed):
            half, bit = 64 * (position // 6), 1 << position % 6
            for lower in range(bit):
                halves[half + bit + lower] = halves[half + lower] | 1 << height(shuffle, position)
        cube = shuffle >> _CUBE_SHIFT
        for index in range(counts[cube]):
            # The next mover's cubes are those that aren't this one's.
            others = ~words[sources[cube, index]] & (1 << placed) - 1
            targets[row, index] = COLOURING_RANKS[halves[others & 63] | halves[64 + (others >> 6)]]
