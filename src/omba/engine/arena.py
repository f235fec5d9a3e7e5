"""Bots against each other. A game depends only on the seed and its number, however many workers play."""

import contextlib
import secrets
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, permutations
from math import ceil, sqrt
from numbers import Integral
from random import Random
from statistics import NormalDist
from typing import Protocol

from omba.engine.analysis import warm_up
from omba.engine.bots import COMPILED_LEVELS, bot
from omba.engine.checks import as_game_count, check_decision
from omba.engine.own_bots.loading import MOVE_TIME, BotError, LoadedBot, as_move_time, load_bot, name_of, source_of
from omba.engine.own_bots.names import Code
from omba.engine.parallel import in_parallel
from omba.game import TURN_LIMIT, Move, OmbaError, Position, Seat
from omba.game.checks import as_tuple, shown, whole_number, wrong_type

_Z = NormalDist().inv_cdf(0.975)
_QUICK_BATCH = 50
_LEAST_OWN_BATCH = 60
_MOST_OWN_BATCHES = 16
MOST_WORKERS = 256


class Chooser(Protocol):
    def choose(self, position: Position, roll: int) -> Move | None: ...


@dataclass(frozen=True, slots=True)
class Result:
    """One bot's wins, their share of all games, and the ends of its 95% interval."""

    bot: str
    wins: int
    share: float
    low: float
    high: float


@dataclass(slots=True)
class Game:
    """A game among bots. A bot is known by its entry, which is its place in the list of names."""

    start: Position
    number: int
    entries: Mapping[Seat, int]
    turns: list[tuple[int, Move | None]] = field(default_factory=list)
    winner: int | None = None
    failures: dict[int, BotError] = field(default_factory=dict)
    """A failure ends the game with no winner. Several bots can fail to start."""

    def play(self, players: Mapping[Seat, Chooser], die: Random, until_out: Seat | None = None) -> None:
        position = self.start
        try:
            for roll, move, position in play_out(self.start, players, die):
                self.turns.append((roll, move))
                if until_out and until_out not in position.seats:
                    break
        except BotError as error:
            self.failures[self.entries[position.turn]] = error
        self.winner = self.entries[position.winner] if position.winner else None

    def positions(self) -> list[Position]:
        """From its start to its end."""
        return list(accumulate(self.turns, lambda position, turn: position.play(*turn), initial=self.start))

    def raise_failure(self) -> None:
        for error in self.failures.values():
            raise error


@dataclass(frozen=True, slots=True)
class Arena:
    """`names` has a bot for each seat of `start`. A name given twice is two players, each with its own result.

    Text among them goes to `make`, and never runs code. Anything else is an own bot, as `source_of` gives it.
    """

    start: Position
    names: Sequence[object]
    games: int
    seed: int
    make: Callable[[str, int], Chooser] = bot
    move_time: float = MOVE_TIME

    def __post_init__(self) -> None:
        check_decision(self.start)
        as_game_count(self.games)
        as_move_time(self.move_time)
        if len(self.names) != len(self.start.seats):
            raise OmbaError(f"This game has {len(self.start.seats)} seats, but {len(self.names)} bots were named.")
        for name in self.names:
            if isinstance(name, str):
                self.make(name, 0)

    @property
    def is_compiled(self) -> bool:
        return any(isinstance(name, str) and name in COMPILED_LEVELS for name in self.names)

    @property
    def batch_size(self) -> int:
        if not all(isinstance(name, str) for name in self.names):
            return max(_LEAST_OWN_BATCH, ceil(self.games / _MOST_OWN_BATCHES))
        return 1 if self.is_compiled else _QUICK_BATCH

    def run(self, workers: int = 1, on_game: Callable[[Game], object] = lambda _game: None) -> list[Result]:
        """A result for each name, in order. `on_game` gets the games in order, up to the first in which a bot fails."""
        can_travel = all(isinstance(name, str | Code) for name in self.names)
        workers = min(workers, self.games // self.batch_size) if can_travel else 1
        jobs = (partial(self._play_until_failure, batch) for batch in self.batches())
        wins: Counter[int | None] = Counter()
        with contextlib.closing(in_parallel(jobs, workers, warm_up if self.is_compiled else None)) as games:
            for game in _in_order(games):
                on_game(game)
                game.raise_failure()
                wins[game.winner] += 1
        return [
            Result(name_of(name), wins[entry], wins[entry] / self.games, *wilson(wins[entry], self.games))
            for entry, name in enumerate(self.names)
        ]

    def positions(self, number: int) -> list[Position]:
        """The game with that number, from its start to its end."""
        [game] = self.play(range(number, number + 1))
        game.raise_failure()
        return game.positions()

    def batches(self) -> Iterator[range]:
        """Own bots start afresh for each batch, so that what they remember is the same with any number of workers."""
        size = self.batch_size
        return (range(first, min(first + size, self.games)) for first in range(0, self.games, size))

    def play(self, batch: range) -> Generator[Game, None, None]:
        """The games with these numbers. A bot that fails starts afresh for the next."""
        seeds = Random(f"{self.seed} {batch.start} loading")
        own: dict[int, LoadedBot] = {}
        with contextlib.ExitStack() as running:
            for number in batch:
                entries = dict(zip(self.start.seats, seating(len(self.names), number), strict=True))
                game, die = Game(self.start, number, entries), Random(f"{self.seed} {number}")
                game_seeds = {entry: die.getrandbits(64) for entry in entries.values()}
                players: dict[int, Chooser] = {}
                for entry, name in enumerate(self.names):
                    if isinstance(name, str):
                        players[entry] = self.make(name, game_seeds[entry])
                        continue
                    try:
                        if entry not in own:
                            loaded = load_bot(name, seeds.getrandbits(64), move_time=self.move_time)
                            own[entry] = running.enter_context(loaded)
                        own[entry].new_game(game_seeds[entry])
                        players[entry] = own[entry]
                    except BotError as error:
                        game.failures[entry] = error
                if not game.failures:
                    game.play({seat: players[entry] for seat, entry in entries.items()}, die)
                for entry in game.failures:
                    own.pop(entry, None)
                yield game

    def _play_until_failure(self, batch: range) -> Generator[Game, None, None]:
        with contextlib.closing(self.play(batch)) as games:
            for game in games:
                yield game
                if game.failures:
                    return


def run_arena(
    bots: Sequence[object],
    games: int = 240,
    seed: int | None = None,
    *,
    start: Position | None = None,
    workers: int = 1,
    move_time: float = MOVE_TIME,
) -> list[Result]:
    """What `omba arena` does, with a result for each bot, in order. The bots are any that `load_bot` takes.

    With a function, class or object among them, all games are played in this process.
    """
    if isinstance(bots, str):
        raise wrong_type(bots, "list", "bots")
    if seed is not None and not isinstance(seed, Integral):
        raise wrong_type(seed, "int", "seed")
    if whole_number(workers, range(1, MOST_WORKERS + 1)) is None:
        raise OmbaError(f"The workers must be a whole number from 1 to {MOST_WORKERS}, not {shown(workers)}.")
    sources = [source_of(each) for each in as_tuple(bots, "bots")]
    start = Position.start(players=len(sources)) if start is None else start
    return Arena(start, sources, games, secrets.randbits(64) if seed is None else seed, bot, move_time).run(workers)


def play_out(
    position: Position, players: Mapping[Seat, Chooser], die: Random
) -> Iterator[tuple[int, Move | None, Position]]:
    """Each turn's roll, its move and the position after it, until someone wins or play stops at the limit."""
    for _ in range(TURN_LIMIT):
        if position.winner:
            return
        roll = die.choice(position.rolls())
        move = players[position.turn].choose(position, roll)
        position = position.play(roll, move)
        yield roll, move, position


def seating(players: int, game: int) -> tuple[int, ...]:
    """Who sits in each seat. Everyone moves on a seat each game, and after each full round the neighbours change."""
    rounds, shift = divmod(game, players)
    others = list(permutations(range(1, players)))
    order = (0, *others[rounds % len(others)])
    return order[-shift:] + order[:-shift]


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays sound with few games and at 0% and 100%."""

    def low(count: int) -> float:
        if not count:
            return 0.0
        spread = _Z * sqrt(count * (games - count) / games + _Z**2 / 4)
        return (count + _Z**2 / 2 - spread) / (games + _Z**2)

    return low(wins), 1 - low(games - wins)


def _in_order(games: Iterator[Game]) -> Iterator[Game]:
    early: dict[int, Game] = {}
    number = 0
    for game in games:
        early[game.number] = game
        while number in early:
            yield early.pop(number)
            number += 1
