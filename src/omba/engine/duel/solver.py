"""Value iteration, a layer at a time.

Play has cycles, so values are swept in place until they settle. Reserves only shrink, so each layer of reserves is
settled in turn, emptiest first. Values are 28-bit fixed point and start at a half, so endless play is half a win.

A layer is done when the sweeps still to come would add up to less than its share of the allowed error, at the slowest
rate of the last three. That is an estimate, so benchmarks/solver.py measures the true error.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import pairwise
from math import inf, log

import numpy as np

from omba.engine.duel.layout import CERTAIN, Layout, Stage, Words
from omba.engine.duel.links import link
from omba.engine.duel.sweep import blank_vectors, sweep
from omba.game import OmbaError

MOST_SWEEPS = 5000
_STATES_IN_A_RUN = 50_000
_ROUNDING = 2
"""A change this small may be nothing but rounding, and so may never go away."""

Report = Callable[[int], object]


class NotConvergedError(OmbaError):
    """The values were still moving after the last sweep allowed."""


def solve(layout: Layout, aim: float, threads: Executor | None = None, report: Report = lambda _count: None) -> Words:
    """The value of every state, with an estimated error of `aim` at most.

    Every value starts at a half, so play that never ends counts as half a win. `report` is told, as the work goes on,
    how many more states' worth is done.
    """
    values = np.full(layout.states, CERTAIN // 2, np.int32)
    # A layer hands its error on to those that enter into it, so the longest chain of them shares the allowance.
    tolerance = CERTAIN * aim / (sum(layout.duel.cubes) + 1)
    for layer in layout.layers():
        states = sum(len(layout.nodes[stage].height_maps) * stage.width for stage in layer)
        done = 0
        for share in _settle(layout, layer, values, tolerance, threads):
            if (more := int(share * states) - done) > 0:
                report(more)
                done += more
    return values


def _settle(
    layout: Layout, layer: list[Stage], values: Words, tolerance: float, threads: Executor | None
) -> Iterator[float]:
    """Sweep a layer until it is within the tolerance, yielding how far it has come."""
    apply = threads.map if threads else map
    stages = list(apply(partial(_runs, layout, values), layer))
    changes: list[int] = []
    while (error := remaining_error(changes)) > tolerance:
        if len(changes) == MOST_SWEEPS:
            raise NotConvergedError(f"The duel did not settle in {MOST_SWEEPS} sweeps.")
        yield log(CERTAIN / min(error, CERTAIN)) / log(CERTAIN / tolerance)
        changes.append(max(max(apply(lambda run: run(), runs)) for runs in stages))
    yield 1


def _runs(layout: Layout, values: Words, stage: Stage) -> list[Callable[[], int]]:
    """A sweep of a stage, cut into runs that threads can share and that keep Ctrl-C prompt."""
    links, (first, height_maps) = link(layout, stage), layout.nodes[stage]
    reroll = layout.duel.reroll and stage.mover.reserve > 0

    def run(start: int, stop: int) -> int:
        return sweep(values, first, start, stop, reroll, blank_vectors(stage.width), *links)

    cuts = [*range(0, len(height_maps), _STATES_IN_A_RUN // stage.width), len(height_maps)]
    return [partial(run, start, stop) for start, stop in pairwise(cuts)]


def remaining_error(changes: list[int]) -> float:
    """What the sweeps to come would add up to, if each shrank the change as little as the worst of the last three.

    A small change alone proves nothing: where play cycles for long, many more like it follow.
    """
    if changes and changes[-1] <= _ROUNDING:
        return 0
    if len(changes) < 4:
        return inf
    rate = max(later / earlier for earlier, later in pairwise(changes[-4:]))
    return changes[-1] * rate / (1 - rate) if rate < 1 else inf
