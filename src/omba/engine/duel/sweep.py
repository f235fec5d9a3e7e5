"""The solver's inner loop."""

import numpy as np

from omba.engine.duel.layout import CERTAIN, LANES, Words
from omba.engine.duel.links import BATCH, CUBE, FACE_SET, FIRST, TARGETS, Ranks
from omba.engine.kernels.compiling import HAS_NUMBA, Ints, kernel
from omba.engine.kernels.height_maps import FACES

if HAS_NUMBA:
    from omba.engine.duel.vectors import drain, lower
    from omba.engine.kernels.prefetching import prefetch

_CACHE_LINE = 64


def blank_vectors(count: int) -> Words:
    """`CERTAIN` in every lane, and aligned so that no vector straddles two cache lines."""
    words = np.full(LANES * (count + 1), CERTAIN, np.int32)
    return words[-words.ctypes.data // words.itemsize % LANES :]


@kernel
def sweep(
    values: Words, first: int, start: int, stop: int, reroll: bool, lowest: Words,
    bounds: Ints, moves: Words, sources: Ranks, counts: Ints, targets: Ranks,
) -> int:  # fmt: skip
    """Work out a run of nodes afresh from their successors, in place, and return the largest change.

    `lowest` is blank vectors, for the least chance that each colouring and face can leave to the opponent. Values stay
    below `CERTAIN`, so that it can stand for a face with no move.
    """
    width, change = sources.shape[1], 0
    for node in range(start, stop):
        for move in range(bounds[node], bounds[node + 1], BATCH):
            # Successors lie all over the memory, so the next batch's are sent for while this one is worked on.
            for ahead in range(move + BATCH, min(move + 2 * BATCH, bounds[stop])):
                for offset in range(0, values.itemsize * width + _CACHE_LINE, _CACHE_LINE):
                    prefetch(values, values.itemsize * moves[ahead, FIRST] + offset)
                for offset in range(0, targets.strides[0] + _CACHE_LINE, _CACHE_LINE):
                    prefetch(targets, targets.strides[0] * moves[ahead, TARGETS] + offset)
            a, b, c, d = moves[move], moves[move + 1], moves[move + 2], moves[move + 3]
            successors = values[a[FIRST] :], values[b[FIRST] :], values[c[FIRST] :], values[d[FIRST] :]
            rows = targets[a[TARGETS]], targets[b[TARGETS]], targets[c[TARGETS]], targets[d[TARGETS]]
            faces, cube = (a[FACE_SET], b[FACE_SET], c[FACE_SET], d[FACE_SET]), a[CUBE]
            for index in range(counts[cube]):
                # Fetching all four first lets the compiler keep the colouring's vector in a register.
                offers = (
                    successors[0][rows[0][index]], successors[1][rows[1][index]],
                    successors[2][rows[2][index]], successors[3][rows[3][index]],
                )  # fmt: skip
                colouring = sources[cube, index]
                for each in range(BATCH):
                    lower(lowest, colouring, faces[each], offers[each])
        change = max(change, _average(lowest, reroll, values[first + node * width :], width))
    return change


@kernel
def _average(lowest: Words, reroll: bool, values: Words, width: int) -> int:
    """Give each colouring its mean chance over the faces that can stand, and return the largest change."""
    change = 0
    for colouring in range(width):
        if reroll:
            standing = 0
            for face in range(FACES):
                standing += lowest[LANES * colouring + face] != CERTAIN
            value = drain(lowest, colouring) // max(standing, 1)
        else:
            value = drain(lowest, colouring) // FACES
        value = min(value, CERTAIN - 1)
        change = max(change, abs(value - values[colouring]))
        values[colouring] = value
    return change
