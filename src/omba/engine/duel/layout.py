"""What a duel is, and where each of its states has its value.

A **free** cube is one of the two seats' that has no terrain above it. Every other cube on the board is terrain here.

A **stage** says how many free cubes each side has in reserve and on the board, the mover's side first. A **node** is a
stage with a height map of free cubes, and has one value for each **colouring**: a word with a bit for each of those
cubes, set for the mover's, stack after stack in `STACK_ORDER` and each from the bottom up.

Of the nodes that a symmetry of the terrain makes alike, only one has values. Every node has a **place**: eight times
the index of those values, plus the symmetry that leads to them.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from omba.engine.kernels.compiling import Ints
from omba.engine.kernels.height_maps import SQUARES

Words = NDArray[np.int32]

CERTAIN = 1 << 28
"""A value is the mover's chance in fixed point, which is finer than a float of the same size. Six still fit a word."""

LANES = 8
"""The words in a vector of the sweep, which has a lane for each face."""

STACK_ORDER = (0, 3, 6, 1, 4, 7, 2, 5, 8)
"""File by file, so that the commonest symmetry, left for right, moves whole blocks of bits and has few variants."""

_GRID = np.arange(SQUARES).reshape(3, 3)
SYMMETRIES = np.array([np.rot90(grid, turns).ravel() for grid in (_GRID, _GRID.T) for turns in range(4)])
"""For each symmetry and square, the square whose stack lands there."""


class Side(NamedTuple):
    reserve: int
    placed: int
    entrances: tuple[int, ...]
    """The squares where its reserve may enter: none, once that is empty."""


class Stage(NamedTuple):
    mover: Side
    other: Side

    @property
    def placed(self) -> int:
        return self.mover.placed + self.other.placed

    @property
    def width(self) -> int:
        """How many colourings each of its nodes has."""
        return comb(self.placed, self.mover.placed)

    def after_move(self) -> "Stage":
        return Stage(self.other, self.mover)

    def after_entry(self) -> "Stage":
        reserve, placed, entrances = self.mover
        return Stage(self.other, Side(reserve - 1, placed + 1, entrances if reserve > 1 else ()))

    def turned(self, symmetry: int) -> "Stage":
        landing = SYMMETRIES[symmetry].tolist().index
        return Stage(*(Side(reserve, placed, tuple(sorted(map(landing, doors)))) for reserve, placed, doors in self))


class Duel(NamedTuple):
    """All that stays the same from one turn of a duel to the next. The pairs are in the order of the seats."""

    terrain: tuple[int, ...]
    cubes: tuple[int, int]
    entrances: tuple[tuple[int, ...], tuple[int, ...]]
    reroll: bool

    def stages(self) -> Iterator[tuple[tuple[int, int, int], Stage]]:
        """Each stage, after its label: the mover, 0 or 1, and the cubes that the mover and the other have placed."""
        for mover in (0, 1):
            for own, others in product(range(self.cubes[mover] + 1), range(self.cubes[1 - mover] + 1)):
                yield (mover, own, others), Stage(self._side(mover, own), self._side(1 - mover, others))

    def _side(self, seat: int, placed: int) -> Side:
        reserve = self.cubes[seat] - placed
        return Side(reserve, placed, self.entrances[seat] if reserve else ())


class Nodes(NamedTuple):
    """The nodes of one stage that have values, which follow each other from `first`."""

    first: int
    height_maps: Ints


class Layout:
    """The places of a duel's nodes. Those of a stage are at `starts[stage]` plus the rank of the height map."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.nodes: dict[Stage, Nodes] = {}
        self.states = 0
        self.starts = {stage: start for _, stage, start in stage_starts(duel)}
        self._symmetries = [s for s, squares in enumerate(SYMMETRIES) if duel.terrain == _take(duel.terrain, squares)]
        self.places: Words = np.concatenate([self._place(stage) for _, stage in duel.stages()], dtype=np.int32)

    def layers(self) -> list[list[Stage]]:
        """The stages that lead to each other, in an order in which a reserve enters only into an earlier layer."""
        layers = {tuple(sorted({stage, self._standard(stage.after_move())[0]})) for stage in self.nodes}
        return [list(layer) for layer in sorted(layers, key=lambda layer: (-layer[0].placed, layer))]

    def _standard(self, stage: Stage) -> tuple[Stage, list[int]]:
        """The stage that stands for this one, and the symmetries that lead there."""
        images = {symmetry: image for symmetry in self._symmetries if (image := stage.turned(symmetry)) in self.starts}
        # The larger reserve settles it, whoever moves, so that the board needn't be turned from one move to the next.
        standard = min(images.values(), key=lambda image: sorted(image, key=lambda side: -side.reserve))
        return standard, [symmetry for symmetry, image in images.items() if image == standard]

    def _place(self, stage: Stage) -> Ints:
        standard, symmetries = self._standard(stage)
        images = _image_ranks(stage.placed)[symmetries]
        # The symmetry rides in the low bits of the rank, so that one minimum finds both.
        ranks, symmetry = np.divmod((8 * images + np.array(symmetries)[:, None]).min(axis=0), 8)
        has_values = np.bincount(ranks, minlength=len(ranks)) > 0
        if standard not in self.nodes:
            self.nodes[standard] = Nodes(self.states, _height_maps(stage.placed)[has_values])
            self.states += int(has_values.sum()) * stage.width
        places: Ints = 8 * (self.nodes[standard].first + (has_values.cumsum()[ranks] - 1) * stage.width) + symmetry
        return places


def stage_starts(duel: Duel) -> Iterator[tuple[tuple[int, int, int], Stage, int]]:
    """Each stage with its label, and what to add to a height map's rank among all height maps to find its place."""
    start = 0
    for label, stage in duel.stages():
        yield label, stage, start - comb(stage.placed + SQUARES - 1, SQUARES)
        start += comb(stage.placed + SQUARES - 1, SQUARES - 1)


@cache
def colourings(placed: int, own: int) -> Ints:
    """Ascending. A colouring's rank here, which `COLOURING_RANKS` gives, is the same however many are placed."""
    return np.flatnonzero(_BIT_COUNTS[: 1 << placed] == own).astype(np.int64)


_BIT_COUNTS = np.array([word.bit_count() for word in range(1 << 12)])
COLOURING_RANKS = ((_BIT_COUNTS[:, None] == np.arange(13)).cumsum(axis=0)[np.arange(1 << 12), _BIT_COUNTS] - 1).copy()


def _take(heights: tuple[int, ...], squares: Ints) -> tuple[int, ...]:
    return tuple(heights[square] for square in squares)


@cache
def _height_maps(cubes: int) -> Ints:
    """In the order of their ranks, which is descending."""
    if cubes == 0:
        return np.zeros(1, np.int64)
    fewer = _height_maps(cubes - 1)
    # Adding a cube only at or beyond the last stack makes each height map once.
    return np.concatenate([fewer[fewer < 16 << 4 * square] + (1 << 4 * square) for square in reversed(range(SQUARES))])


@cache
def _image_ranks(cubes: int) -> Words:
    """By symmetry and rank, the rank of a height map's image."""
    height_maps = _height_maps(cubes)
    shifts = 4 * np.arange(SQUARES, dtype=np.int64)
    images = (1 << shifts[SYMMETRIES.argsort()]) @ (height_maps >> shifts[:, None] & 15)
    return np.searchsorted(-height_maps, -images).astype(np.int32)
