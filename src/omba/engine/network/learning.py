"""The kernels of training. The network learns to foresee what it would itself say one turn later."""

import numpy as np

from omba.engine.kernels.compiling import Floats, Ints, kernel
from omba.engine.kernels.state import SEATS, is_in, seat_count, turn
from omba.engine.network.layers import WIDE, Activity, Network, forward
from omba.engine.network.tree import Tree, back_up, expand, spread

BOARD, STATUS = 0, 1
_MOMENTUM, _MEMORY = 0.9, 0.999


@kernel
def play_turns(
    reaches: Ints,
    network: Network,
    activity: Activity,
    tree: Tree,
    games: Ints,
    temperatures: np.ndarray,
    draws: np.ndarray,
    targets: Floats,
) -> None:
    """Note each role's chance in every game, looking one turn ahead, and then play that turn."""
    root = tree.nodes[0]
    for game in range(len(games)):
        root.board, root.status = games[game, BOARD], games[game, STATUS]
        size = expand(reaches, network, activity, tree, 0, 1)
        back_up(tree, 0)
        role = 0
        for step in range(SEATS):
            seat = turn(root.status) + step & 3
            if is_in(root.status, seat):
                targets[game, role] = root.chances[seat]
                role += 1

        spread(tree, 0, temperatures[game])
        chosen, left = 1, draws[game] - tree.nodes[1].share
        while left > 0 and chosen < size - 1:
            chosen += 1
            left -= tree.nodes[chosen].share
        games[game, BOARD], games[game, STATUS] = tree.nodes[chosen].board, tree.nodes[chosen].status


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
        count, seats = forward(reaches, network, activity, positions[example, BOARD], status), seat_count(status)
        for role in range(SEATS):
            blame.output[role] = activity.output[role] - targets[example, role] if role < seats else 0
        squares += blame.output[0] ** 2
        head = seats - 2
        _pass_back(network.output[head], gradient.output[head], blame.output, activity.narrow, blame.narrow)
        _pass_back(network.narrow[head], gradient.narrow[head], blame.narrow, activity.wide, blame.wide)
        for index in range(count):
            row = gradient.wide[activity.active[index]]
            for unit in range(WIDE):
                row[unit] += blame.wide[unit]
    return squares / len(positions)


@kernel
def _pass_back(matrix: Floats, gradient: Floats, blame: Floats, inputs: Floats, input_blame: Floats) -> None:
    for column in range(len(inputs)):
        input_blame[column] = 0
    for row in range(len(blame)):
        error, weights, slopes = blame[row], matrix[row], gradient[row]
        if error != 0:
            for column in range(len(inputs)):
                slopes[column] += error * inputs[column]
                input_blame[column] += error * weights[column]
    for column in range(len(inputs)):
        input_blame[column] = input_blame[column] if inputs[column] > 0 else np.float32(0)
    input_blame[0] = 0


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
