"""A table at one version."""

from dataclasses import dataclass
from enum import StrEnum, auto

from omba.game import Position, Record, Seat


class Kind(StrEnum):
    """Who plays a seat: someone at the host's device, someone who joined, the computer, or nobody yet."""

    HERE = auto()
    GUEST = auto()
    BOT = auto()
    OPEN = auto()


class Status(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()


class Dice(StrEnum):
    """Whether the server draws people's rolls, or they enter those of a real die."""

    DRAWN = auto()
    ENTERED = auto()


@dataclass(frozen=True, slots=True)
class Player:
    kind: Kind
    name: str = ""
    level: str | None = None
    holder: str | None = None
    """The digest of the token that plays this seat."""
    earlier_wins: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    host: str
    """The digest of the creator's token."""
    players: dict[Seat, Player]
    record: Record
    dice: Dice
    changed_at: float
    version: int = 1
    turns_text: str = ""
    """The record's turns in notation, kept beside it so that no action has to write out the old ones again."""
    roll: int | None = None
    takebacks: int = 0
    game: int = 1
    rematch: str | None = None

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def status(self) -> Status:
        if self.record.finished:
            return Status.FINISHED
        return Status.PLAYING if self.open_seat is None else Status.WAITING

    @property
    def open_seat(self) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.kind is Kind.OPEN), None)

    @property
    def mover(self) -> Player:
        return self.players[self.position.turn]

    @property
    def due_bot(self) -> str | None:
        """The level of the bot that the table is waiting for, if it is waiting for one."""
        return self.mover.level if self.mover.kind is Kind.BOT and self.status is Status.PLAYING else None

    def seats_of(self, holder: str) -> list[Seat]:
        return [seat for seat, player in self.players.items() if player.holder == holder]

    def seat_of_turn(self, index: int) -> Seat:
        """Whose turn that was: the mover's, unless someone resigned."""
        return self.record.turns[index].resigner or self.record.positions[index].turn

    def wins(self, seat: Seat) -> int:
        """In the series, this game included."""
        return self.players[seat].earlier_wins + (self.record.winner == seat)

    def tagged_record(self) -> Record:
        """The record to keep, with the names and whatever a reader should know about how it was played."""
        tags = {seat.label: player.name for seat, player in self.players.items() if player.name}
        if self.dice is Dice.ENTERED:
            tags["Dice"] = self.dice.value
        if self.takebacks:
            tags["Takebacks"] = str(self.takebacks)
        return self.record.tagged(**tags)
