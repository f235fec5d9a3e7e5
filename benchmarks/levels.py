"""How often each player wins among copies of a weaker one. Run: python -m benchmarks.levels"""

from math import sqrt

from tests.engine.matches import share

GAMES = 2400
PAIRS = [("beginner", "random"), ("child", "beginner"), ("casual", "beginner"), ("casual", "greedy")]


def with_interval(wins: float) -> str:
    return f"{wins:.0%} ± {100 * 1.96 * sqrt(wins * (1 - wins) / GAMES):.0f}"


if __name__ == "__main__":
    print(f"Share of {GAMES} games won with 2, 3 and 4 players, and its 95% interval")
    for name, rival in PAIRS:
        shares = (with_interval(share(name, rival, players, GAMES)) for players in (2, 3, 4))
        print(f"{name:>8} against {rival:8}", *shares, sep="   ", flush=True)
