"""How often players earn the stars for good play, in matches to three wins. Run: python -m benchmarks.stars

Each figure is from 100 matches, and so may be off by 10 percentage points.
"""

import argparse
from collections import Counter
from statistics import fmean

from omba import Record, Seat, engine
from omba.coach.stars import FEWEST_DECISIONS, MatchRating
from tests.coach.judging import judged
from tests.support.games import played

PLAYERS = ("random", "child", "casual", "strong")
WINS = 3


def match(player: str, rival: str, number: int) -> MatchRating:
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
            ratings = [match(player, rival, number) for number in range(count)]
            one, both = (fmean(sum(rating.stars) >= stars for rating in ratings) for stars in (1, 2))
            print(
                f"{player:>6} against {rival:5}  a star {one:4.0%}, both {both:4.0%},",
                f"gives away {fmean(rating.given_away for rating in ratings if rating.given_away is not None):.1%},",
                f"{fmean(rating.decisions for rating in ratings):.0f} decisions,",
                f"too few {fmean(rating.decisions < FEWEST_DECISIONS for rating in ratings):.0%},",
                f"a best move {fmean(rating.best is not None for rating in ratings):.0%}",
                flush=True,
            )
