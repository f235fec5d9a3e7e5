"""The rivals' chance given away, and how often the interval holds it. Run: python -m benchmarks.measure

Each rival plays 6,000 standard duels against Bruno, and is measured as Progress measures a player. The duels are also
split into 200 runs of 30, to count the runs whose interval holds the figure of all 6,000.
"""

import argparse

from omba import engine
from omba.coach.measure import added
from tests.coach.measuring import OPPONENT, coverage, tally_of

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=engine.RIVALS)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--games", type=int, default=30)
    options = parser.parse_args()
    for name in options.bots:
        seeds, size = range(options.runs * options.games), options.games
        runs = [added(tally_of(name, seed) for seed in seeds[at : at + size]) for at in seeds[::size]]
        true, held = coverage(runs, added(runs))
        print(
            f"{name:>6} against {OPPONENT}: {true['mean']:.2%} ({true['low']:.2%} to {true['high']:.2%})",
            f"in {true['decisions']:,} decisions. Held by {held:.1%} of {options.runs} runs of {options.games} games",
            flush=True,
        )
