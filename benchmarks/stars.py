"""How often players earn the stars for good play, in matches to three wins. Run: python -m benchmarks.stars

Each figure is from 100 matches, and so may be off by 10 percentage points.
"""

import argparse
from collections import Counter
from statistics import fmean

from omba import Record, Seat, engine
from omba.coach.stars import FEWEST_DECISIONS, Merit
from tests.coach.judging import judged
from tests.support.games import played

PLAYERS = ("random", "child", "casual", "strong")
WINS = 3


def match(player: str, rival: str, number: int) -> Merit:
    records: list[Record] = []
    while WINS not in Counter(record.winner for record in records).values():
        records.append(played(player, rival, seed=2 * WINS * number + len(records), first="SN"[len(records) % 2]))
    return judged(records, Seat("S"), rival)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    count = parser.parse_args().matches
    for rival in engine.RIVALS:
        for player in PLAYERS:
            merits = [match(player, rival, number) for number in range(count)]
            one, both = (fmean(sum(merit.stars) >= stars for merit in merits) for stars in (1, 2))
            print(
                f"{player:>6} against {rival:5}  a star {one:4.0%}, both {both:4.0%},",
                f"gives away {fmean(merit.given_away for merit in merits if merit.given_away is not None):.1%},",
                f"{fmean(merit.decisions for merit in merits):.0f} decisions,",
                f"too few {fmean(merit.decisions < FEWEST_DECISIONS for merit in merits):.0%},",
                f"a best move {fmean(merit.best is not None for merit in merits):.0%}",
                flush=True,
            )
