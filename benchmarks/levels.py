"""How often each player wins among copies of a weaker one. Run: python -m benchmarks.levels [PLAYER ...]

The games are standard and seeded, and the seats are rotated. Most figures are from 2,400 games, for a 95% interval of
2 points either way. The duels of Gilda, Otto and Bruno against the rival before are from 6,000 (1.3 points), and
Inka's games among four from 12,000 (0.8). Mora's are from 900 duels and 1,200 of each larger game (3).
"""

import argparse
import os

from tests.engine.matches import result

# Games with 2, 3 and 4 players. The closer a pair, the more it takes to tell them apart.
GAMES = {
    ("pip", "random"): (2400, 2400, 2400),
    ("gilda", "pip"): (6000, 2400, 2400),
    ("otto", "gilda"): (6000, 2400, 2400),
    ("bruno", "otto"): (6000, 2400, 2400),
    ("inka", "bruno"): (2400, 2400, 12000),
    ("mora", "inka"): (900, 1200, 1200),
    ("bruno", "pip"): (2400, 2400, 2400),
    ("bruno", "greedy"): (2400, 2400, 2400),
    ("child", "pip"): (2400, 2400, 2400),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PLAYER", help="only the rows of these players")
    parser.add_argument("--games", type=int, help="in place of each row's own number")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    chosen = parser.parse_args()
    for (name, rival), counts in GAMES.items():
        if chosen.names and name not in chosen.names:
            continue
        for players, usual in enumerate(counts, 2):
            games = chosen.games or usual
            won = result(name, rival, players, games, chosen.workers)
            print(
                f"{name:>8} against {rival:8} {players} players {games:6,} games   {won.share:.1%}",
                f"({won.low:.1%} to {won.high:.1%})",
                f"{'above' if won.low > 1 / players else 'NOT above'} a fair {1 / players:.1%}",
                flush=True,
            )
