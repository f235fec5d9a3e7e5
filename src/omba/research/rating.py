"""How good a bot is, from games alone, so that it may be slow, random, or have a memory."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from omba.coach.measure import decision_sums
from omba.coach.progress import Figure, figure
from omba.coach.review import SAME_CHANCE
from omba.engine.analysis import analyse
from omba.engine.arena import Chooser, Game, wilson
from omba.engine.bots import bot as built_in
from omba.engine.own_bots.loading import BotError, LoadedBot
from omba.game import Move, Position, Seat

RIVAL_FIGURES = {"pip": 0.0715, "gilda": 0.058, "otto": 0.0445, "bruno": 0.0246, "inka": 0.0102, "mora": 0.0}
"""What `scoring.score` says that each gives away."""

OPPONENTS = {2: "mora", 3: "bruno", 4: "bruno"}
GAMES = {2: 1500, 3: 600, 4: 600}
SECONDS = 75.0
COSTLIEST = 5
_RATED = 0
"""The entry of the bot that is rated. Its opponents follow, in the order of play."""


@dataclass(frozen=True, slots=True)
class Decision:
    position: Position
    roll: int
    move: Move
    best: Move
    loss: float


@dataclass(frozen=True, slots=True)
class Share:
    players: int
    against: str
    games: int
    wins: int
    share: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Rating:
    figure: Figure
    results: list[Share]
    costliest: list[Decision]

    @property
    def is_whole(self) -> bool:
        """Whether there was time for all the games."""
        return all(result.games == GAMES[result.players] for result in self.results)

    def rivals(self, standing: str) -> list[str]:
        """Those who are "weaker", "level" or "stronger", as far as the interval can tell."""
        low, high = self.figure["low"], self.figure["high"]
        return [
            rival
            for rival, theirs in RIVAL_FIGURES.items()
            if standing == ("weaker" if theirs > high else "stronger" if theirs < low else "level")
        ]


def rate(
    bot: LoadedBot, seed: int, seconds: float, on_game: Callable[[Game], object], *, to_the_end: bool = False
) -> Rating:
    """The duels get most of the time, and what one part leaves over goes to the next.

    A game stops once the bot is out, unless it is to be played `to_the_end`.
    """
    began = time.monotonic()
    tally: Counter[str] = Counter()
    mistakes: dict[tuple[Position, int], Decision] = {}
    results = []
    for players, part in zip(GAMES, (0.6, 0.8, 1), strict=True):
        wins = []
        for number in range(GAMES[players]):
            game = _game(bot, players, number, seed, to_the_end=to_the_end)
            on_game(game)
            game.raise_failure()
            wins.append(game.winner == _RATED)
            if players == 2 and (decisions := [_judged(*choice) for choice in _choices(game)]):
                tally.update(decision_sums([decision.loss for decision in decisions], "exact"))
                mistakes |= {(it.position, it.roll): it for it in decisions if it.loss > SAME_CHANCE}
            # It stops only once the bot has played each seat equally often.
            if len(wins) % players == 0 and time.monotonic() > began + part * seconds and figure(tally):
                break
        won, games = sum(wins), len(wins)
        results.append(Share(players, OPPONENTS[players], games, won, won / games, *wilson(won, games)))
    found = figure(tally)
    assert found  # All the duels bring thousands of decisions.
    return Rating(found, results, sorted(mistakes.values(), key=lambda it: -it.loss)[:COSTLIEST])


def failed_to_start(error: BotError, players: int = 2, number: int = 0) -> Game:
    return replace(_new_game(players, number), failures={_RATED: error})


def _new_game(players: int, number: int) -> Game:
    start = Position.start(players)
    return Game(start, number, {seat: (index - number) % players for index, seat in enumerate(start.seats)})


def _game(bot: LoadedBot, players: int, number: int, seed: int, *, to_the_end: bool) -> Game:
    game, die = _new_game(players, number), Random(f"{seed} {players} {number}")
    try:
        bot.new_game(die.getrandbits(64))
    except BotError as error:
        return failed_to_start(error, players, number)
    own = game.start.seats[number % players]
    others: dict[Seat, Chooser] = {seat: built_in(OPPONENTS[players], die.getrandbits(64)) for seat in game.entries}
    game.play(others | {own: bot}, die, until_out=None if to_the_end else own)
    return game


def _choices(game: Game) -> Iterator[tuple[Position, int, Move]]:
    for position, (roll, move) in zip(game.positions(), game.turns, strict=False):
        if move and game.entries[position.turn] == _RATED and len(position.moves(roll)) > 1:
            yield position, roll, move


def _judged(position: Position, roll: int, move: Move) -> Decision:
    moves = analyse(position, roll).moves
    chance = next(rated.chances[position.turn] for rated in moves if rated.move == move)
    return Decision(position, roll, move, moves[0].move, moves[0].chances[position.turn] - chance)
