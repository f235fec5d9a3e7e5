"""Whole games between bots, and a stand-in for a child."""

from random import Random

from omba import Position, engine


class Child:
    """Covers a rival's cube when it spots the chance, and otherwise tries not to bury its own."""

    def __init__(self, seed):
        self.random = Random(seed)

    def choose(self, position, roll):
        spotted = [move for move in position.moves(roll) if self.random.random() < 0.7] or position.moves(roll)

        def appeal(move):
            stack = position.stacks[move.end]
            owner = stack[-1] if stack else None
            return (owner in position.seats and owner != position.turn, owner != position.turn, self.random.random())

        return max(spotted, key=appeal, default=None)


def player(name, seed):
    return Child(seed) if name == "child" else engine.bot(name, seed)


def positions(start, names, seed):
    """One whole game, which fails if any choice is illegal."""
    die = Random(seed)
    players = {seat: player(name, die.getrandbits(32)) for seat, name in zip(start.seats, names, strict=True)}
    game = [start]
    while (position := game[-1]).winner is None:
        roll = die.choice(position.rolls())
        game.append(position.play(roll, players[position.turn].choose(position, roll) or "out"))
    return game


def share(name, rival, players, games):
    """The share of games that `name` wins among copies of `rival`, sitting in each seat in turn."""
    start = Position.start(players=players)
    wins = 0
    for game in range(games):
        names = [name if index == game % players else rival for index in range(players)]
        wins += positions(start, names, game)[-1].winner == start.seats[game % players]
    return wins / games
