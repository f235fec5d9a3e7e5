"""Training by self-play, on one core. Run: python -m omba.engine.network.train --help

The shipped weights had two stages, with 138 million positions of every player count, number of cubes and option. The
first was `--output first.npy`, which takes an hour. The second was `--refine first.npy --rounds 70000 --seed 2`, which
takes 20 minutes and writes into the package. These commands won't give the very same weights: the shipped ones' first
stage had a more even mix of games, and did not turn the board.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

import numpy as np

from omba.engine.kernels.compiling import Floats, Ints
from omba.engine.kernels.height_maps import REACHES, SQUARES
from omba.engine.kernels.packing import pack
from omba.engine.kernels.state import SEATS_SHIFT
from omba.engine.network.graph import new_graph
from omba.engine.network.layers import NARROW, WEIGHTS, WIDE, aligned, network_over, new_activity
from omba.engine.network.learning import STATUS, adam, add_gradients, play_turns
from omba.engine.network.weights import SHIPPED, save_weights
from omba.game import Position
from omba.game.limits import MAX_CUBES
from omba.game.seat import SEATING, SEATS

ROUNDS = 200_000
GAMES = 512
"""Played side by side. A round plays one turn of each, and then learns from `BATCHES` batches of as many examples."""
BATCHES = 3
REMEMBERED_ROUNDS = 1000
RATE, REFINING_RATE = 1.5e-3, 4e-4
TEMPERATURES = (0.01, 0.01, 0.03, 0.03, 0.1, 1.0)
"""Each turn is played at one of these. The search also meets bad moves, so the network must know where they lead."""
ABANDON = 0.004
"""The chance that a game is dropped at any turn, so that endless ones don't crowd out the rest."""

_FAVOURITES = {(3, 3): 90, (4, 3): 50, (4, 2): 160, (2, 6): 35, (3, 4): 5}
"""How much more often than the rest a game of so many players and cubes is played."""


def train(rounds: int, seed: int, earlier: Floats | None = None) -> Iterator[tuple[Floats, float]]:
    """After each round, the weights and their mean squared error against its examples. It can refine `earlier` ones."""
    random = np.random.default_rng(seed)
    weights, gradient, means, variances = _first_weights(random), *(aligned(WEIGHTS) for _ in range(3))
    if earlier is not None:
        weights[:] = earlier
    network, slopes = network_over(weights), network_over(gradient)
    activity, blame, graph = new_activity(), new_activity(), new_graph(1)
    starts = _starts()
    games = random.choice(starts, GAMES)
    positions = np.zeros((REMEMBERED_ROUNDS * GAMES, 2), np.int64)
    targets = np.zeros((REMEMBERED_ROUNDS * GAMES, len(SEATS)), np.float32)

    for number in range(rounds):
        # Early examples go stale fast, so the memory starts short.
        remembered = min(1 + number // 20, REMEMBERED_ROUNDS)
        slot = slice(number % REMEMBERED_ROUNDS * GAMES, (number % REMEMBERED_ROUNDS + 1) * GAMES)
        positions[slot] = games
        temperatures = random.choice(TEMPERATURES, GAMES)
        play_turns(REACHES, network, activity, graph, games, temperatures, random.random(GAMES), targets[slot])
        seats = games[:, STATUS] >> SEATS_SHIFT & 15
        over = (seats & seats - 1 == 0) | (random.random(GAMES) < ABANDON)
        games[over] = random.choice(starts, over.sum())

        rate = (RATE if earlier is None else REFINING_RATE) * min((number + 1) / 200, 1 - number / rounds)
        for batch in slot.stop - 1 - random.integers(remembered * GAMES, size=(BATCHES, GAMES)):
            error = add_gradients(REACHES, network, slopes, activity, blame, positions[batch], targets[batch])
            adam(weights, gradient, means, variances, rate)
        yield weights, error


def _first_weights(random: np.random.Generator) -> Floats:
    weights = aligned(WEIGHTS)
    for layer, spread in zip(network_over(weights), (0.05, (2 / WIDE) ** 0.5, 0.3 / NARROW**0.5), strict=True):
        layer[:] = random.normal(0, spread, layer.shape)
    return weights


def _starts() -> Ints:
    """Every empty board, whichever seats are in, repeated as often as it should be played."""
    starts = []
    for players, reroll, any_entrance in product(SEATING, (False, True), (False, True)):
        for seats, cubes in product(combinations(SEATS, players), range(1, MAX_CUBES // players + 1)):
            usual = _FAVOURITES.get((players, cubes), 1) * (4 if seats == SEATING[players] else 1)
            plain = 1 if reroll or any_entrance else 12
            for first in seats:
                start = Position(((),) * SQUARES, seats, first, cubes, reroll, any_entrance)
                starts += [pack(start)] * (usual * plain)
    return np.array(starts)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the value network.")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--refine", type=Path, metavar="WEIGHTS", help="go on from these, at a lower rate")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    options = parser.parse_args()
    errors, earlier = [], options.refine and np.load(options.refine)
    for number, (weights, error) in enumerate(train(options.rounds, options.seed, earlier), 1):
        errors.append(error)
        if number % 1000 == 0 or number == options.rounds:
            print(f"round {number}: error {np.mean(errors[-1000:]) ** 0.5:.4f}", file=sys.stderr)
            save_weights(weights, options.output)


if __name__ == "__main__":
    main()
