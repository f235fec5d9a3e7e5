"""The network: a wide layer that adds up a row for each fact, then a narrow layer and a softmax over the roles.

Two, three and four seats share the wide layer, and each count has a **head** of its own: the other two. Unit 0 of each
layer is held at 1, which gives the next layer its biases. Most wide units are 0, so the narrow layer adds up a row for
each of the few that are **lit**.

The wide layer can't be updated by differences, since each move changes whose side the facts are seen from.
"""

from typing import NamedTuple

import numpy as np

from omba.engine.kernels.compiling import Floats, Ints, inline_kernel, kernel
from omba.engine.kernels.state import SEATS, seat_count
from omba.engine.network.features import FEATURES, MOST_ACTIVE, NOTES, list_features

WIDE, NARROW, HEADS = 320, 64, SEATS - 1

_SHAPES = [(FEATURES, WIDE), (HEADS, WIDE, NARROW), (HEADS, SEATS, NARROW)]
_ENDS = np.cumsum([np.prod(shape) for shape in _SHAPES])
WEIGHTS = int(_ENDS[-1])


class Network(NamedTuple):
    wide: Floats
    narrow: Floats
    output: Floats


class Activity(NamedTuple):
    """What each layer made of the last position."""

    notes: Ints
    active: Ints
    lit: Ints
    wide: Floats
    narrow: Floats
    output: Floats


def aligned(count: int) -> Floats:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    spare = np.zeros(count + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][:count]


def network_over(weights: Floats) -> Network:
    """The layers, as views of one flat array."""
    return Network(*(part.reshape(shape) for part, shape in zip(np.split(weights, _ENDS[:-1]), _SHAPES, strict=True)))


def new_activity() -> Activity:
    notes, active = np.zeros((NOTES, SEATS), np.int64), np.zeros(MOST_ACTIVE, np.int64)
    return Activity(notes, active, np.zeros(WIDE, np.int64), aligned(WIDE), aligned(NARROW), aligned(SEATS))


@kernel
def forward(reaches: Ints, network: Network, activity: Activity, board: int, status: int) -> tuple[int, int]:
    """Leave each role's chance in `activity.output`, and return how many facts were active and how many units lit."""
    notes, active, lit, wide, narrow, output = activity
    seats = seat_count(status)
    facts = list_features(reaches, board, status, notes, active)
    _add_rows(network.wide, active, facts, wide)
    wide[0], units = 1, 0
    for unit in range(WIDE):
        lit[units] = unit
        units += wide[unit] > 0
    _add_weighted_rows(network.narrow[seats - 2], lit, units, wide, narrow)
    for unit in range(NARROW):
        narrow[unit] = narrow[unit] if narrow[unit] > 0 else np.float32(0)
    narrow[0] = 1
    for role in range(seats):
        output[role] = dot(network.output[seats - 2, role], narrow)

    total = np.float32(0)
    for role in range(seats):
        output[role] = np.exp(min(max(output[role], np.float32(-40)), np.float32(40)))
        total += output[role]
    for role in range(seats):
        output[role] /= total
    return facts, units


@inline_kernel
def _add_rows(rows: Floats, chosen: Ints, count: int, sums: Floats) -> None:
    """Four rows at a time, to store the sums less often."""
    for unit in range(WIDE):
        sums[unit] = 0
    for index in range(0, count - 3, 4):
        a, b, c, d = rows[chosen[index]], rows[chosen[index + 1]], rows[chosen[index + 2]], rows[chosen[index + 3]]
        for unit in range(WIDE):
            sums[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for index in range(count & ~3, count):
        a = rows[chosen[index]]
        for unit in range(WIDE):
            sums[unit] += a[unit]


@inline_kernel
def _add_weighted_rows(rows: Floats, chosen: Ints, count: int, weights: Floats, sums: Floats) -> None:
    for unit in range(len(sums)):
        sums[unit] = 0
    for index in range(0, count - 3, 4):
        i, j, k, m = chosen[index], chosen[index + 1], chosen[index + 2], chosen[index + 3]
        a, b, c, d = rows[i], rows[j], rows[k], rows[m]
        of_a, of_b, of_c, of_d = weights[i], weights[j], weights[k], weights[m]
        for unit in range(len(sums)):
            sums[unit] += of_a * a[unit] + of_b * b[unit] + of_c * c[unit] + of_d * d[unit]
    for index in range(count & ~3, count):
        a, of_a = rows[chosen[index]], weights[chosen[index]]
        for unit in range(len(sums)):
            sums[unit] += of_a * a[unit]


@inline_kernel
def dot(first: Floats, second: Floats) -> np.float32:
    total = np.float32(0)
    for index in range(len(first)):
        total += first[index] * second[index]
    return total
