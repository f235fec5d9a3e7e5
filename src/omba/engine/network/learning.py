"""The kernels of training. The network learns to foresee what it would itself say one turn later."""

import numpy as np

from omba.engine.kernels.compiling import Floats, Ints, inline_kernel, kernel
from omba.engine.kernels.state import SEATS, is_in, seat_count, turn
from omba.engine.network.graph import Graph, back_up, begin, set_shares
from omba.engine.network.layers import NARROW, Activity, Network, dot, forward

BOARD, STATUS = 0, 1
_MOMENTUM, _MEMORY = 0.9, 0.999


@kernel
def play_turns(
    reaches: Ints,
    network: Network,
    activity: Activity,
    graph: Graph,
    games: Ints,
    temperatures: np.ndarray,
    draws: np.ndarray,
    targets: Floats,
) -> None:
    """Note each role's chance in every game, looking one turn ahead, and then play that turn."""
    root, edges = graph.nodes[0], graph.edges
    for game in range(len(games)):
        begin(reaches, network, activity, graph, games[game, BOARD], games[game, STATUS])
        back_up(graph, 0)
        role = 0
        for step in range(SEATS):
            seat = turn(root.status) + step & 3
            if is_in(root.status, seat):
                targets[game, role] = root.chances[seat]
                role += 1

        set_shares(graph, 0, temperatures[game])
        chosen, left = 0, draws[game] - edges[0].share
        while left > 0 and chosen < root.edges - 1:
            chosen += 1
            left -= edges[chosen].share
        after = graph.nodes[edges[chosen].node]
        games[game, BOARD], games[game, STATUS] = after.board, after.status


@kernel
def add_gradients(
    reaches: Ints,
    network: Network,
    gradient: Network,
    activity: Activity,
    blame: Activity,
    positions: Ints,
    targets: Floats,
) -> float:
    """Backpropagate the cross-entropy of some examples, and return the mean squared error in the mover's chance."""
    squares = 0.0
    for example in range(len(positions)):
        status = positions[example, STATUS]
        facts, units = forward(reaches, network, activity, positions[example, BOARD], status)
        seats = seat_count(status)
        squares += (activity.output[0] - targets[example, 0]) ** 2
        head = seats - 2

        blame.narrow[:] = 0
        for role in range(seats):
            error = activity.output[role] - targets[example, role]
            _add(gradient.output[head, role], error, activity.narrow)
            _add(blame.narrow, error, network.output[head, role])
        for unit in range(NARROW):
            blame.narrow[unit] = blame.narrow[unit] if unit and activity.narrow[unit] > 0 else np.float32(0)

        blame.wide[:] = 0
        for index in range(units):
            unit = activity.lit[index]
            _add(gradient.narrow[head, unit], activity.wide[unit], blame.narrow)
            blame.wide[unit] = dot(network.narrow[head, unit], blame.narrow) if unit else np.float32(0)
        for index in range(facts):
            _add(gradient.wide[activity.active[index]], np.float32(1), blame.wide)
    return squares / len(positions)


@inline_kernel
def _add(sums: Floats, factor: np.float32, row: Floats) -> None:
    for index in range(len(sums)):
        sums[index] += factor * row[index]


@kernel
def adam(weights: Floats, gradient: Floats, means: Floats, variances: Floats, rate: float) -> None:
    """Take one step, and clear the gradient."""
    step, tiny = np.float32(rate), np.float32(1e-12)
    for index in range(len(weights)):
        # Without `tiny`, the averages of a rare fact would decay into subnormal numbers, which are slow.
        slope = gradient[index] + tiny
        means[index] += np.float32(1 - _MOMENTUM) * (slope - means[index])
        variances[index] += np.float32(1 - _MEMORY) * (slope * slope - variances[index])
        weights[index] -= step * means[index] / (np.sqrt(variances[index]) + np.float32(1e-4))
        gradient[index] = 0
