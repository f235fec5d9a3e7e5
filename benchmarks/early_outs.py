"""How often someone is out before their first move. Run: python -m benchmarks.early_outs

Each figure is from 2,000 seeded games between `casual` bots with three cubes each, and comes with its 95% interval.
Only the first round is played, since by its end every seat has moved or is out.
"""

from itertools import islice
from random import Random

from omba import Position, engine
from omba.engine.arena import play_out, wilson

GAMES = 2000


def early_outs(start: Position) -> int:
    die, bots = Random(1), dict.fromkeys(start.seats, engine.bot("casual", seed=1))
    rounds = (islice(play_out(start, bots, die), len(start.seats)) for _ in range(GAMES))
    return sum(any(move is None for _, move, _ in turns) for turns in rounds)


if __name__ == "__main__":
    for players in (2, 3, 4):
        for reroll in (False, True):
            count = early_outs(Position.start(players, reroll=reroll))
            low, high = wilson(count, GAMES)
            print(f"{players} players, {reroll=}: {count} games, {count / GAMES:.1%} ({low:.1%} to {high:.1%})")
