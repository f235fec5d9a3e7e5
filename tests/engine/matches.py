"""Whole games between bots, and a stand-in for a child."""

from random import Random

from omba import Position, engine
from omba.engine.arena import Arena
from omba.engine.random_games import Playouts
from omba.game import TURN_LIMIT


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
    return Arena(start, names, 1, seed, player).positions(0)


def result(name, rival, players, games, workers=1):
    """How `name` fares among copies of `rival`, sitting in each seat in turn."""
    return Arena(Position.start(players=players), [name] + [rival] * (players - 1), games, 1, player).run(workers)[0]


def share(name, rival, players, games):
    return result(name, rival, players, games).share


def random_games(start, games, seed):
    """What `engine.playouts` does, by the plain rules."""
    random, wins, turns = Random(seed), dict.fromkeys(start.seats, 0), 0
    for _ in range(games):
        position = start
        for _ in range(TURN_LIMIT):
            roll = random.choice(position.rolls())
            moves = position.moves(roll)
            position = position.play(roll, random.choice(moves) if moves else None)
            turns += 1
            if position.winner:
                wins[position.winner] += 1
                break
    return Playouts(wins, turns)
