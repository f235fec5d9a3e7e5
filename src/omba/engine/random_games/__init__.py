"""Uniformly random games, at the speed of compiled code."""

from dataclasses import dataclass

from omba.engine.checks import as_game_count, check_decision, seeded
from omba.game import Position, Seat
from omba.game.frozen import HashableDict
from omba.game.seat import SEATS

_BATCH = 100_000
"""A kernel can't be interrupted, so Ctrl-C gets its chance after this many games."""


@dataclass(frozen=True, slots=True)
class Playouts:
    wins: dict[Seat, int]
    """For each seat that was in. A game stopped at the turn limit has no winner."""
    turns: int
    """Of all the games together."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "wins", HashableDict(self.wins))


def playouts(position: Position, games: int = 100_000, seed: int | None = None) -> Playouts:
    """Play on from a position, with each of a roll's moves as likely as the next. A seed makes it repeatable."""
    check_decision(position)
    games = as_game_count(games)
    random = seeded(seed)

    import numpy as np

    from omba.engine.kernels.height_maps import REACHES
    from omba.engine.kernels.packing import pack
    from omba.engine.random_games.playing import SLOT_WORDS, SLOTS, play_games

    slots = np.zeros((SLOTS, SLOT_WORDS), np.int64)
    wins, turns = np.zeros(len(SEATS), np.int64), 0
    for played in range(0, games, _BATCH):
        batch = min(_BATCH, games - played)
        turns += play_games(REACHES, pack(position), batch, np.uint64(random.getrandbits(64)), slots, wins)
    return Playouts({seat: int(wins[SEATS.index(seat)]) for seat in position.seats}, turns)
