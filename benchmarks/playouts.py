"""Random games by `engine.playouts` and through `omba.Position`, on one core. Run: python -m benchmarks.playouts"""

import time

from omba import Position, engine
from tests.engine.matches import random_games

PLAIN_GAMES = 2000
COMPILED_GAMES = 300_000
GAMES = [{"players": 2}, {"players": 3}, {"players": 4}, {"cubes": 6}, {"reroll": True, "any_entrance": True}]


def turns_a_second(play, start, games):
    """After a run with another seed, so that both sides have filled their tables and nothing is being compiled."""
    play(start, games, 0)
    began = time.process_time()
    return play(start, games, 1).turns / (time.process_time() - began)


if __name__ == "__main__":
    print(f"{'Turns a second':42}{'Position':>10}{'playouts':>13}{'ratio':>7}")
    for options in GAMES:
        start = Position.start(**options)
        plain = turns_a_second(random_games, start, PLAIN_GAMES)
        compiled = turns_a_second(engine.playouts, start, COMPILED_GAMES)
        print(f"{options!s:42}{plain:10,.0f}{compiled:13,.0f}{compiled / plain:7.0f}", flush=True)
