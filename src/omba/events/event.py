"""An event at one version. Its results are read from its tables, so points can never disagree with them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from omba.game import Position, Seat
from omba.game.seat import SEATING
from omba.tables.table import Status

MAX_PLAYERS = 256
MAX_ROUNDS = 20
MAX_GAMES = 10

SEATS = SEATING[2]


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    name: str
    holder: str
    """The digest of the token that plays for them."""
    joined_as: str
    """The digest of their first token, by which a repeated join is known."""
    removed: bool = False
    program: bool = False
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    table: str
    finished: bool = False
    winner: Seat | None = None
    forfeit: bool = False

    @property
    def cut_off(self) -> bool:
        return self.finished and self.winner is None


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    board: int
    players: tuple[str | None, ...]
    """In the order of `SEATS`, with None for the rival. They keep their seats, and take turns to start."""
    games: tuple[Game, ...] = ()

    @property
    def seats(self) -> dict[Seat, str | None]:
        return dict(zip(SEATS, self.players, strict=True))

    @property
    def finished(self) -> bool:
        """The next game is stored together with the end of the one before, so there is no moment between them."""
        return all(game.finished for game in self.games)


@dataclass(frozen=True)
class Event:
    id: str
    host: str
    """The digest of the creator's token."""
    name: str
    rounds: int
    games: int
    reroll: bool
    any_entrance: bool
    rival: str
    changed_at: float
    revision: int = 1
    """Counts all changes but the ends of games."""
    open: bool = True
    locked: bool = False
    """Whether only its tokens open it."""
    played_at: float = 0.0
    """When one of its tables last changed. It is read only where it could keep the event from being locked."""
    players: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()

    @cached_property
    def version(self) -> int:
        return self.revision + sum(game.finished for pairing in self.pairings for game in pairing.games)

    @property
    def start(self) -> Position:
        return Position.start(players=2, reroll=self.reroll, any_entrance=self.any_entrance)

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def status(self) -> Status:
        if self.round >= self.rounds and not self.running:
            return Status.FINISHED
        return Status.PLAYING if self.round else Status.WAITING

    @cached_property
    def running(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.finished]

    @property
    def field(self) -> list[Entrant]:
        """Those who play the next round."""
        return [player for player in self.players if not (player.removed or player.withdrawn)]

    @cached_property
    def points(self) -> Counter[str | None]:
        return Counter(each.seats[game.winner] for each in self.pairings for game in each.games if game.winner)

    @cached_property
    def played(self) -> Counter[str | None]:
        """Games that were played to their end."""
        ended = (each for each in self.pairings for game in each.games if game.winner and not game.forfeit)
        return Counter(who for each in ended for who in each.players)

    @property
    def standings(self) -> list[Entrant]:
        """By points, then by the points of those they met, then in the order of joining. The removed come last."""
        opposition: Counter[str | None] = Counter()
        for first, second in (pairing.players for pairing in self.pairings if None not in pairing.players):
            opposition[first] += self.points[second]
            opposition[second] += self.points[first]
        return sorted(self.players, key=lambda it: (it.removed, -self.points[it.id], -opposition[it.id]))

    def held_by(self, holder: str) -> Entrant | None:
        return next((player for player in self.players if player.holder == holder), None)
