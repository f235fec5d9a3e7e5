"""Bots against each other. A game depends only on the seed and its number, however many workers play."""

import contextlib
import secrets
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from math import ceil, sqrt
from numbers import Integral
from random import Random
from statistics import NormalDist
from typing import Protocol

from omba.engine.analysis import warm_up
from omba.engine.bots import COMPILED_LEVELS, bot
from omba.engine.checks import as_game_count, check_decision
from omba.engine.own_bots.loading import MOVE_TIME, LoadedBot, as_move_time, load_bot, name_of, source_of
from omba.engine.own_bots.names import Code
from omba.engine.own_bots.processes import waiting_for_supervisors
from omba.engine.process_pool import ProcessPool
from omba.game import TURN_LIMIT, Move, OmbaError, Position, Seat
from omba.game.checks import as_tuple, shown, whole_number, wrong_type

_Z = NormalDist().inv_cdf(0.975)
_QUICK_BATCH = 50
_BATCHES_AHEAD = 16
_LEAST_OWN_BATCH = 60
_MOST_OWN_BATCHES = 16
MOST_WORKERS = 256

Tally = Counter[int | None]
"""Wins by a bot's place in the list of names. None counts the games stopped at the turn limit."""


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

    def run(self, workers: int = 1, advance: Callable[[int], object] = lambda _games: None) -> list[Result]:
        """A result for each name, in order. `advance` hears how many more games have been played."""
        total: Tally = Counter()
        with contextlib.closing(self._tallies(workers)) as tallies:
            for tally in tallies:
                total += tally
                advance(tally.total())
        return [
            Result(name_of(name), total[entry], total[entry] / self.games, *wilson(total[entry], self.games))
            for entry, name in enumerate(self.names)
        ]

    def positions(self, game: int) -> list[Position]:
        """The game with that number, from its start to its end."""
        with self._loaded(game) as own:
            return self._positions(game, own)

    @property
    def _own(self) -> dict[int, object]:
        return {entry: name for entry, name in enumerate(self.names) if not isinstance(name, str)}

    @property
    def _batch_size(self) -> int:
        """Own bots start afresh for each batch, so that what they remember is the same with any number of workers."""
        if self._own:
            return max(_LEAST_OWN_BATCH, ceil(self.games / _MOST_OWN_BATCHES))
        return 1 if self.is_compiled else _QUICK_BATCH

    def _tallies(self, workers: int) -> Generator[Tally, None, None]:
        size = self._batch_size
        batches = (range(first, min(first + size, self.games)) for first in range(0, self.games, size))
        can_travel = all(isinstance(source, Code) for source in self._own.values())
        if can_travel and (workers := min(workers, self.games // size)) > 1:
            with contextlib.closing(ProcessPool(workers, warm_up if self.is_compiled else None)) as pool:
                try:
                    yield from _in_order((pool.submit(partial(self._tally, batch)) for batch in batches), workers)
                finally:
                    if self._own:
                        with waiting_for_supervisors():
                            pool.close()
        elif self._own:
            for batch in batches:
                with self._loaded(batch.start) as own:
                    yield from (Counter([self._winner(game, own)]) for game in batch)
        else:
            yield from map(self._tally, batches)

    @contextlib.contextmanager
    def _loaded(self, first_game: int) -> Iterator[dict[int, LoadedBot]]:
        seeds = Random(f"{self.seed} {first_game} loading")
        with contextlib.ExitStack() as stack:
            yield {
                entry: stack.enter_context(load_bot(source, seeds.getrandbits(64), move_time=self.move_time))
                for entry, source in self._own.items()
            }

    def _positions(self, game: int, own: Mapping[int, LoadedBot]) -> list[Position]:
        die = Random(f"{self.seed} {game}")
        players: dict[Seat, Chooser] = {}
        for seat, entry in zip(self.start.seats, seating(len(self.names), game), strict=True):
            seed = die.getrandbits(64)
            if entry in own:
                own[entry].new_game(seed)
            players[seat] = own.get(entry) or self.make(str(self.names[entry]), seed)
        return [self.start, *(after for _, _, after in play_out(self.start, players, die))]

    def _tally(self, games: range) -> Tally:
        with self._loaded(games.start) as own:
            return Counter(self._winner(game, own) for game in games)

    def _winner(self, game: int, own: Mapping[int, LoadedBot]) -> int | None:
        winner = self._positions(game, own)[-1].winner
        return None if winner is None else seating(len(self.names), game)[self.start.seats.index(winner)]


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
        spread = _Z * sqrt(count * (games - count) / games + _Z**2 / 4)
        return (count + _Z**2 / 2 - spread) / (games + _Z**2) if count else 0.0

    return low(wins), 1 - low(games - wins)


def _in_order(futures: Iterator[Future[Tally]], workers: int) -> Iterator[Tally]:
    """Enough work is kept waiting for every worker to stay busy, but not all of a very long match."""
    waiting: deque[Future[Tally]] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > _BATCHES_AHEAD * workers:
            yield waiting.popleft().result()
    for future in waiting:
        yield future.result()
