"""A round robin. Each pair of bots plays an arena of duels, in which a failure costs the game and play goes on."""

import contextlib
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations

from omba.engine.analysis import warm_up
from omba.engine.arena import Arena, Game, wilson
from omba.engine.own_bots.loading import BotError
from omba.engine.own_bots.names import Code
from omba.engine.parallel import in_parallel
from omba.game import Position

MOST_BOTS = 64
FAILURES_IN_A_ROW = 3


@dataclass(frozen=True, slots=True)
class Score:
    """How a pairing stands. Its two bots are known by their entries in its arena, 0 and 1."""

    games: int = 0
    unfinished: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    forfeits: Counter[int] = field(default_factory=Counter)
    streaks: Counter[int] = field(default_factory=Counter)
    """Each bot's failures in a row. A game in which it never got to move doesn't end them."""
    first_failures: dict[int, BotError] = field(default_factory=dict)
    """In the order in which they happened."""

    def after(self, game: Game, all_games: int) -> "Score":
        first_turns = zip(game.entries.values(), game.turns, strict=False)
        sound = {entry for entry, (_, move) in first_turns if move is not None} - game.failures.keys()
        streaks = Counter({it: self.streaks[it] + (it in game.failures) for it in (0, 1) if it not in sound})
        new = {entry: error for entry, error in game.failures.items() if entry not in self.first_failures}
        score = replace(self, streaks=streaks, first_failures=self.first_failures | new)
        score = score._forfeited(1, [*game.failures]) if game.failures else score._played(game.winner)
        out = [entry for entry in (0, 1) if streaks[entry] >= FAILURES_IN_A_ROW]
        # Of two bots that fail whenever they begin, the one that was named second must not get all the other games.
        is_following = game.number % 2 == 0 and streaks[1] == FAILURES_IN_A_ROW - 1 and 1 not in game.failures
        return score._forfeited(all_games - score.games, out) if out and not is_following else score

    def _played(self, winner: int | None) -> "Score":
        if winner is None:
            return replace(self, games=self.games + 1, unfinished=self.unfinished + 1)
        return replace(self, games=self.games + 1, wins=self.wins + Counter([winner]))

    def _forfeited(self, games: int, losers: list[int]) -> "Score":
        """If both forfeit, neither wins."""
        wins = self.wins + Counter({entry: games for entry in (0, 1) if entry not in losers})
        forfeits = self.forfeits + Counter(dict.fromkeys(losers, games))
        return replace(self, games=self.games + games, wins=wins, forfeits=forfeits)


@dataclass(slots=True)
class Pairing:
    bots: tuple[int, int]
    """Their places in the tournament's list."""
    arena: Arena
    score: Score = field(default_factory=Score)


@dataclass(frozen=True, slots=True)
class Standing:
    bot: int
    wins: int
    games: int
    forfeits: int

    @property
    def share(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)


class Tournament:
    """It holds the results so far, also when `run` is interrupted.

    Each pairing has the seed after the one before, so a tournament of just its two bots with that seed repeats it.
    """

    def __init__(self, start: Position, bots: Sequence[object], games: int, seed: int, move_time: float) -> None:
        self.bots, self.games, self.seed = bots, games, seed
        bots = [replace(bot, quiet=True) if isinstance(bot, Code) else bot for bot in bots]
        self.pairings = [
            Pairing((one, other), Arena(start, [bots[one], bots[other]], games, seed + number, move_time=move_time))
            for number, (one, other) in enumerate(combinations(range(len(bots)), 2))
        ]

    @property
    def all_games(self) -> int:
        return self.games * len(self.pairings)

    @property
    def decided(self) -> int:
        """How many games have been played or forfeited."""
        return sum(pairing.score.games for pairing in self.pairings)

    @property
    def unfinished(self) -> int:
        return sum(pairing.score.unfinished for pairing in self.pairings)

    @property
    def is_partial(self) -> bool:
        return self.decided < self.all_games

    @property
    def is_compiled(self) -> bool:
        return any(pairing.arena.is_compiled for pairing in self.pairings)

    def run(self, workers: int, on_game: Callable[[int, Game], object], advance: Callable[[int], object]) -> None:
        """`on_game` gets each game that began, with its pairing's number. `advance` also counts those forfeited."""
        jobs = (partial(_play, number, pairing.arena) for number, pairing in enumerate(self.pairings))
        played = in_parallel(jobs, min(workers, len(self.pairings)), warm_up if self.is_compiled else None)
        with contextlib.closing(played):
            for number, game, score in played:
                pairing = self.pairings[number]
                if (new_games := score.games - pairing.score.games) > 0:  # A job that is run again repeats its games.
                    on_game(number, game)
                    pairing.score = score
                    advance(new_games)

    def standings(self) -> list[Standing]:
        """Best first. Of two with the same share, the one with fewer forfeits comes first."""
        found = []
        for bot in range(len(self.bots)):
            scores = [(it.score, it.bots.index(bot)) for it in self.pairings if bot in it.bots]
            wins = sum(score.wins[entry] for score, entry in scores)
            forfeits = sum(score.forfeits[entry] for score, entry in scores)
            found.append(Standing(bot, wins, sum(score.games for score, _ in scores), forfeits))
        return sorted(found, key=lambda it: (-it.share, it.forfeits))

    def wins(self) -> dict[tuple[int, int], int]:
        """The wins of one bot against another, for each pairing that has a result."""
        begun = [it for it in self.pairings if it.score.games]
        return {(it.bots[entry], it.bots[1 - entry]): it.score.wins[entry] for it in begun for entry in (0, 1)}

    def first_failures(self) -> list[tuple[Pairing, BotError]]:
        """One for each bot that failed, by the order of the pairings, whichever a worker reached first."""
        found: dict[int, tuple[Pairing, BotError]] = {}
        for pairing in self.pairings:
            for entry, error in pairing.score.first_failures.items():
                found.setdefault(pairing.bots[entry], (pairing, error))
        return list(found.values())


def _play(number: int, arena: Arena) -> Generator[tuple[int, Game, Score], None, None]:
    """One worker plays a whole pairing, so failures in a row are counted in the order of its games."""
    score = Score()
    for batch in arena.batches():
        with contextlib.closing(arena.play(batch)) as games:
            for game in games:
                score = score.after(game, arena.games)
                yield number, game, score
                if score.games == arena.games:
                    return
