"""A set of actions is two words with a bit for each: **low** for the first seven origins, and **high** for the rest."""

import numpy as np

from omba.engine.kernels.compiling import inline_kernel, kernel
from omba.engine.kernels.height_maps import SQUARES

LOW_ACTIONS = 7 * SQUARES

_EACH_BYTE = 0x0101010101010101
_BITS_OF_BYTES = np.array([sorted(range(8), key=lambda bit: ~byte >> bit & 1) for byte in range(256)], np.uint8)


@kernel
def with_actions(low: int, high: int, origin: int, squares: int) -> tuple[int, int]:
    """The set, and the actions from an origin to some squares."""
    first = SQUARES * origin
    return (low | squares << first, high) if first < LOW_ACTIONS else (low, high | squares << first - LOW_ACTIONS)


@kernel
def has_action(low: int, high: int, action: int) -> int:
    word, bit = (low, action) if action < LOW_ACTIONS else (high, action - LOW_ACTIONS)
    return word >> (bit & 63) & 1


@kernel
def action_count(low: int, high: int) -> int:
    return bit_count(low) + bit_count(high)


@inline_kernel
def nth_action(low: int, high: int, index: int) -> int:
    """Counting from 0, in ascending order. It finds the byte by running totals, and then the bit in a table."""
    is_high = index >= bit_count(low)
    word, index = (high, index - bit_count(low)) if is_high else (low, index)
    counts = word - (word >> 1 & 0x55 * _EACH_BYTE)
    counts = (counts & 0x33 * _EACH_BYTE) + (counts >> 2 & 0x33 * _EACH_BYTE)
    totals = (counts + (counts >> 4) & 0x0F * _EACH_BYTE) * _EACH_BYTE
    shift = 8 * bit_count((64 + index) * _EACH_BYTE - totals & 64 * _EACH_BYTE)
    bit: int = _BITS_OF_BYTES[word >> shift & 255, index - (totals << 8 >> shift) & 7]
    return LOW_ACTIONS * is_high + shift + bit


@kernel
def bit_count(word: int) -> int:
    """The compiler knows this loop, and makes it one instruction."""
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count
