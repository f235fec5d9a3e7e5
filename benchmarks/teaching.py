"""How often a hint has a plain reason, and how hard and how quick the puzzles are: `python -m benchmarks.teaching`.

Hints are counted over every roll in games between `casual` bots: 200 duels, 8 games of three and 6 of four. Hints that
need `strikes_next` or have no reason are counted apart, with how many of them give an example. The bots try 200
puzzles of each grade.
"""

from collections import Counter
from statistics import fmean
from time import process_time

from omba import Position, engine
from omba.coach.hints import hint
from omba.coach.puzzles import GRADES, puzzle
from omba.engine.analysis import warm_up
from omba.engine.arena import Arena

GAMES = {2: 200, 3: 8, 4: 6}
PUZZLES = 200
SOLVERS = ("random", "greedy", "beginner", "casual", "strong")


def measure_hints(players: int, games: int) -> None:
    arena = Arena(Position.start(players), ["casual"] * players, games, 1)
    positions = [position for game in range(games) for position in arena.positions(game) if not position.winner]
    hints = [hint(position, roll) for position in positions for roll in position.rolls() if position.moves(roll)]
    codes = Counter(one.reasons[0].code for one in hints)
    choices = len(hints) - codes["only_move"] - codes["all_equal"]
    deep = [one for one in hints if {reason.code for reason in one.reasons} & {"no_plain_reason", "strikes_next"}]
    shown = sum(one.refutation is not None for one in deep)
    print(f"{players} players: {choices} choices that matter, {codes['no_plain_reason'] / choices:.1%} with no reason")
    print(f"  {len(deep) / choices:.1%} with no rule of thumb: {len(deep)}, and {shown} of them show a punishing reply")
    for code, count in codes.most_common():
        if code not in {"only_move", "all_equal", "no_plain_reason"}:
            print(f"  {code} comes first in {count / choices:.1%}")


def measure_puzzles() -> None:
    for grade in GRADES:
        found, seconds = [], []
        for seed in range(PUZZLES):
            started = process_time()
            found.append(puzzle(grade, seed))
            seconds.append(process_time() - started)
        different = len({(one.position, one.roll) for one in found})
        moves = fmean(len(one.analysis.moves) for one in found)
        print(f"{grade}: {different} of {PUZZLES} differ, {moves:.1f} moves")
        print(f"  processor time: {fmean(seconds):.3f} s on average, and {max(seconds):.3f} s at worst")
        for name in SOLVERS:
            solver = engine.bot(name, seed=1)
            print(f"  {name} solves {fmean(solver.choose(one.position, one.roll) in one.answers for one in found):.0%}")


if __name__ == "__main__":
    warm_up()
    for players, games in GAMES.items():
        measure_hints(players, games)
    measure_puzzles()
