"""The solver's inner loop."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from omba.engine.duel.layout import CERTAIN, Words
from omba.engine.duel.links import CUBE, FACE_SET, FIRST, TARGETS, Ranks
from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.skyline import FACES

LANES = 8
"""Room for the six faces in one vector."""


def vectors(count: int) -> Words:
    """Room for vectors, aligned so that none straddles two cache lines."""
    words = np.empty(LANES * (count + 1), np.int32)
    return words[-words.ctypes.data // words.itemsize % LANES :]


@intrinsic  # type: ignore[untyped-decorator]
def _offer(_typing: Any, lowest: Any, colouring: Any, faces: Any, values: Any, index: Any) -> Any:
    """For each face in the set: `lowest[colouring, face] = min(lowest[colouring, face], values[index])`.

    It is spelled out for LLVM because Numba won't make one vector instruction of six minima.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        vector = ir.VectorType(word, LANES)

        def item(array: int, offset: Any) -> Any:
            data = context.make_array(signature.args[array])(context, builder, arguments[array]).data
            return builder.gep(data, [offset])

        def in_each_lane(scalar: Any) -> Any:
            return builder.shuffle_vector(
                builder.insert_element(vector(None), scalar, word(0)), vector(None), vector(None)
            )

        row = builder.bitcast(item(0, builder.mul(arguments[1], arguments[1].type(LANES))), vector.as_pointer())
        allowed = builder.and_(in_each_lane(arguments[2]), vector([1 << lane for lane in range(LANES)]))
        barred = builder.sext(builder.icmp_unsigned("==", allowed, vector(None)), vector)
        offered = builder.or_(in_each_lane(builder.load(item(3, arguments[4]))), barred)
        held = builder.load(row, align=4)
        builder.store(builder.select(builder.icmp_unsigned("<", offered, held), offered, held), row, align=4)

    return types.void(lowest, types.int64, types.int32, values, types.int64), emit


@kernel
def sweep(
    values: Words, first: int, start: int, stop: int, reroll: bool, lowest: Words,
    bounds: Ints, moves: Words, sources: Ranks, counts: Ints, targets: Ranks,
) -> int:  # fmt: skip
    """Work out a run of nodes afresh from their successors, in place, and return the largest change.

    `lowest` is room for the least chance that each colouring and face can leave to the opponent. Values stay below
    `CERTAIN`, so that it can stand for a face with no move.
    """
    width, change = sources.shape[1], 0
    for node in range(start, stop):
        for lane in range(LANES * width):
            lowest[lane] = CERTAIN
        for move in range(bounds[node], bounds[node + 1]):
            successor, row = moves[move, FIRST], moves[move, TARGETS]
            cube, faces = moves[move, CUBE], moves[move, FACE_SET]
            for index in range(counts[cube]):
                _offer(lowest, sources[cube, index], faces, values, successor + targets[row, index])
        own = values[first + node * width :]
        for colouring in range(width):
            total = playable = 0
            for face in range(FACES):
                total += CERTAIN - lowest[LANES * colouring + face]
                playable += lowest[LANES * colouring + face] != CERTAIN
            value = min(int(total / (max(playable, 1) if reroll else FACES)), CERTAIN - 1)
            change = max(change, abs(value - own[colouring]))
            own[colouring] = value
    return change
