"""Thousands of games stepped in one call, with NumPy arrays in and out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from omba.engine.checks import as_game_count, as_seed
from omba.engine.kernels.compiling import Floats, Ints
from omba.engine.kernels.height_maps import REACHES
from omba.engine.kernels.packing import pack, unpack
from omba.game import OmbaError, Position
from omba.game.checks import shown, whole_number
from omba.research import batch_kernels
from omba.research.batch_kernels import BOARD, GAME_WORDS, ROLL, STATUS, TURNS, Flags
from omba.research.encoding import ACTIONS, OBSERVATION_SIZE, Bytes
from omba.research.episode import refusal
from omba.research.observing import PARTS, observe_all

__all__ = ["Batch", "BatchEnv"]


class Batch(NamedTuple):
    """A row for each game. The arrays are yours: no later step reads or changes them."""

    observations: Bytes
    """As the player to move sees the game. If it has just ended, this is the start of the next."""
    masks: Flags
    """True for each legal action, of which there is always one."""
    rewards: Floats
    """What the last action brought, with a column for each player."""
    terminated: Flags
    """Whether the last action left a winner."""
    truncated: Flags
    """Whether the last action reached the turn limit instead."""
    players: Ints
    """Whose turn it is, as an index into `BatchEnv.seats`."""


class BatchEnv:
    """Games with the same options, in which the caller plays every seat. One that ends begins again at once."""

    def __init__(
        self,
        games: int,
        players: int = 2,
        cubes: int = 3,
        reroll: bool = False,
        any_entrance: bool = False,
        seed: int | None = None,
    ) -> None:
        self._start = Position.start(players, cubes, reroll, any_entrance)
        self._first_words = pack(self._start)
        self._games = np.zeros((GAME_WORDS, as_game_count(games)), np.int64)
        self._parts = np.zeros((PARTS, self.games), np.int64)
        self._dice, self._picks = _generators(seed)
        self._begun = False
        self.seats = self._start.seats

    @property
    def games(self) -> int:
        return int(self._games.shape[1])

    def reset(self, seed: int | None = None) -> Batch:
        """Begin every game. Without a seed, the dice go on from where they were."""
        if seed is not None:
            self._dice, self._picks = _generators(seed)
        self._games[BOARD], self._games[STATUS], self._games[TURNS] = *self._first_words, 0
        self._begun = True
        return self._rolled(self._blank())

    def step(self, actions: ArrayLike) -> Batch:
        """Take one turn in every game, and roll for the next. If any action is refused, nothing changes."""
        legal, batch = self._legal(actions), self._blank()
        batch_kernels.take_turns(
            self._games, legal, self._first_words, batch.rewards, batch.terminated, batch.truncated
        )
        return self._rolled(batch)

    def random_actions(self) -> Ints:
        """A legal action for each game, each as likely as the next. It follows the seed, and leaves the dice alone."""
        self._require_begun()
        actions = np.empty(self.games, np.int64)
        batch_kernels.pick(self._games, self._picks.random(self.games), actions)
        return actions

    def decision(self, game: int) -> tuple[Position, int]:
        """One game's position and roll, as a bot's `choose` takes them."""
        self._require_begun()
        index = whole_number(game, range(self.games))
        if index is None:
            raise OmbaError(f"The game must be a whole number from 0 to {self.games - 1}, not {shown(game)}.")
        words = self._games[:, index].tolist()
        return unpack(words[BOARD], words[STATUS], self._start), words[ROLL]

    def _require_begun(self) -> None:
        if not self._begun:
            raise OmbaError("No game has begun. Call reset() first.")

    def _legal(self, actions: ArrayLike) -> Ints:
        self._require_begun()
        try:
            given = np.asarray(actions)
        except ValueError:
            raise OmbaError(f"The actions must have the shape ({self.games},), not {shown(actions)}.") from None
        if given.shape != (self.games,):
            raise OmbaError(f"The actions must have the shape ({self.games},), one for each game, not {given.shape}.")
        if given.dtype.kind not in "iu":
            raise OmbaError(f"The actions must have an integer dtype, not {given.dtype}.")
        numbers = given.astype(np.int64)
        game = batch_kernels.first_illegal(self._games, numbers)
        if game < len(numbers):
            raise refusal(*self.decision(game), int(given[game])).at(game=game)
        return numbers

    def _blank(self) -> Batch:
        games = self.games
        return Batch(
            np.empty((games, OBSERVATION_SIZE), np.int8),
            np.empty((games, ACTIONS), np.bool_),
            np.zeros((games, len(self.seats)), np.float32),
            np.zeros(games, np.bool_),
            np.zeros(games, np.bool_),
            np.empty(games, np.int64),
        )

    def _rolled(self, batch: Batch) -> Batch:
        games, draws = self._games, self._dice.random(self.games)
        batch_kernels.roll_dice(REACHES, games, draws, len(self.seats), batch.players, batch.masks)
        observe_all(games[BOARD], games[STATUS], games[ROLL], self._start.cubes, self._parts, batch.observations)
        return batch


def _generators(seed: int | None) -> list[np.random.Generator]:
    """One for the dice, and one for random actions."""
    number = None if seed is None else as_seed(seed)
    return [np.random.default_rng(child) for child in np.random.SeedSequence(number).spawn(2)]
