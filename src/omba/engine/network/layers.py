"""The network: a wide layer that adds up a row for each fact, then a narrow layer and a softmax over the roles.

Two, three and four seats share the wide layer, and each count has a **head** of its own: the other two. Unit 0 of each
layer is held at 1, which gives the next layer its biases.
"""

from typing import NamedTuple

import numpy as np

from omba.engine.kernels.compiling import Floats, Ints, kernel
from omba.engine.kernels.state import SEATS, seat_count
from omba.engine.network.features import FEATURES, MOST_ACTIVE, NOTES, list_features

WIDE, NARROW, HEADS = 256, 32, SEATS - 1

_SHAPES = [(FEATURES, WIDE), (HEADS, NARROW, WIDE), (HEADS, SEATS, NARROW)]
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
    return Activity(notes, active, aligned(WIDE), aligned(NARROW), aligned(SEATS))


@kernel
def forward(reaches: Ints, network: Network, activity: Activity, board: int, status: int) -> int:
    """Leave each role's chance in `activity.output`, and return how many facts were active."""
    notes, active, wide, narrow, output = activity
    rows, seats = network.wide, seat_count(status)
    count = list_features(reaches, board, status, notes, active)

    for unit in range(WIDE):
        wide[unit] = 0
    # Four rows at a time, to store the sums less often.
    for index in range(0, count - 3, 4):
        a, b, c, d = rows[active[index]], rows[active[index + 1]], rows[active[index + 2]], rows[active[index + 3]]
        for unit in range(WIDE):
            wide[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for index in range(count & ~3, count):
        a = rows[active[index]]
        for unit in range(WIDE):
            wide[unit] += a[unit]
    _rectify(wide)

    _multiply(network.narrow[seats - 2], wide, narrow)
    _rectify(narrow)
    _multiply(network.output[seats - 2], narrow, output)

    total = np.float32(0)
    for role in range(seats):
        output[role] = np.exp(min(max(output[role], np.float32(-40)), np.float32(40)))
        total += output[role]
    for role in range(seats):
        output[role] /= total
    return count


@kernel
def _rectify(units: Floats) -> None:
    for unit in range(len(units)):
        units[unit] = units[unit] if units[unit] > 0 else np.float32(0)
    units[0] = 1


@kernel
def _multiply(matrix: Floats, vector: Floats, product: Floats) -> None:
    """Four rows at a time, to load the vector less often."""
    for row in range(0, len(product), 4):
        a, b, c, d = matrix[row], matrix[row + 1], matrix[row + 2], matrix[row + 3]
        sum_a = sum_b = sum_c = sum_d = np.float32(0)
        for column in range(len(vector)):
            sum_a += a[column] * vector[column]
            sum_b += b[column] * vector[column]
            sum_c += c[column] * vector[column]
            sum_d += d[column] * vector[column]
        product[row], product[row + 1], product[row + 2], product[row + 3] = sum_a, sum_b, sum_c, sum_d
