"""What `encoding.observe` makes of a position, from the kernels' words."""

from omba.engine.kernels import state
from omba.engine.kernels.compiling import Ints, inline_kernel, kernel
from omba.engine.kernels.height_maps import SQUARES, height
from omba.engine.kernels.state import OWNERS_SHIFT, SEATS, SEATS_SHIFT, turn
from omba.research.encoding import (
    ANY_ENTRANCE,
    CUBES,
    DEEPER,
    HEIGHTS,
    IN,
    OBSERVATION_SIZE,
    REROLL,
    RESERVES,
    ROLL,
    SEAT,
    SECONDS,
    TOPS,
    TURN,
    Bytes,
)
from omba.research.simd import spread_bits, spread_nibbles

PARTS = 4
"""An observation is first worked out as so many words: the tops, the seconds, the counts and the flags."""

_EACH_CUBE = 0x111111111111
_FLAGS = OBSERVATION_SIZE - 32
"""The flags are the last 32 numbers, some of which the counts then replace."""


@kernel
def observe_one(board: int, status: int, roll: int, seat: int, cubes: int, observation: Bytes) -> None:
    """As a seat sees it. The roll is 0 before it is made."""
    _write(observation, 0, board, _parts(board, status, roll, seat), cubes)


@kernel
def observe_all(boards: Ints, statuses: Ints, rolls: Ints, cubes: int, parts: Ints, observations: Bytes) -> None:
    """As each mover sees it. Kept apart from the writing, the arithmetic is done for several games at once."""
    for game in range(len(boards)):
        found = _parts(boards[game], statuses[game], rolls[game], turn(statuses[game]))
        parts[0, game], parts[1, game], parts[2, game], parts[3, game] = found
    for game in range(len(boards)):
        found = parts[0, game], parts[1, game], parts[2, game], parts[3, game]
        _write(observations, OBSERVATION_SIZE * game, boards[game], found, cubes)


@inline_kernel
def _parts(board: int, status: int, roll: int, seat: int) -> tuple[int, int, int, int]:
    """The counts have four bits for each number from `DEEPER` up to `IN`. The others have a bit for each."""
    sides = _widened(board >> OWNERS_SHIFT) + (SEATS - seat) * _EACH_CUBE & 3 * _EACH_CUBE
    tops = seconds = counts = counted = 0
    for square in range(SQUARES):
        stacked = 4 * height(board, square)
        upper = sides << 8 >> stacked
        tops |= (stacked > 0) << SQUARES * (upper >> 4 & 3) + square
        seconds |= (stacked > 4) << SQUARES * (upper & 3) + square
        deep = max(stacked - 8, 0)
        counts |= (sides + _EACH_CUBE & (1 << deep) - 1) << counted
        sides, counted = sides >> stacked, counted + deep
    reserves = (status & 0xFFFF) * 0x10001 >> 4 * seat & 0xFFFF
    flags = ((status >> SEATS_SHIFT & 15) * 0x11 >> seat & 15) << IN - _FLAGS
    flags |= (
        1 << TURN - _FLAGS + (turn(status) - seat & 3) | 1 << SEAT - _FLAGS + seat | 1 << roll >> 1 << ROLL - _FLAGS
    )
    flags |= (status & state.REROLL != 0) << REROLL - _FLAGS | (
        status & state.ANY_ENTRANCE != 0
    ) << ANY_ENTRANCE - _FLAGS
    return tops, seconds, counts | reserves << 4 * (RESERVES - DEEPER), flags


@kernel
def _widened(owners: int) -> int:
    """From two bits for each cube to four."""
    owners = (owners | owners << 16) & 0x0000FFFF0000FFFF
    owners = (owners | owners << 8) & 0x00FF00FF00FF00FF
    owners = (owners | owners << 4) & 0x0F0F0F0F0F0F0F0F
    return (owners | owners << 2) & 0x3333333333333333


@inline_kernel
def _write(seen: Bytes, start: int, board: int, parts: tuple[int, int, int, int], cubes: int) -> None:
    """Each write runs over into the next field, so their order matters."""
    tops, seconds, counts, flags = parts
    spread_nibbles(seen, start + HEIGHTS, board)
    spread_bits(seen, start + TOPS, tops)
    spread_bits(seen, start + TOPS + 32, tops >> 32 | seconds << SECONDS - TOPS - 32)
    spread_bits(seen, start + TOPS + 64, seconds >> TOPS + 64 - SECONDS)
    spread_bits(seen, start + _FLAGS, flags)
    spread_nibbles(seen, start + IN - 16, counts << 4 * (DEEPER + 16 - IN) | _last_seconds(seconds))
    seen.flat[start + CUBES] = cubes


@kernel
def _last_seconds(seconds: int) -> int:
    """The counts are two short of sixteen, so their write begins with these two."""
    last = seconds >> DEEPER - SECONDS - 2
    return last & 1 | (last & 2) << 3
