"""A table at one version."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Self

from omba.engine.bot_tag import OWN_BOTS, bot_name, with_bots
from omba.game import Position, Record, Seat
from omba.game.record import place_of

NEVER = -1.0
"""An unlimited `patience`, as a value that JSON and every database can hold."""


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
    """Of the bot that plays this seat, as its own or standing in."""
    holder: str | None = None
    """The digest of the token that plays this seat."""
    earlier_wins: int = 0
    undo_floor: int = 0
    """How many of the game's first turns are beyond this player's undo."""
    leaving: bool = False
    """Whether the seat will be open in the rematch."""
    program: bool = False
    """Whether a guest has said that it is somebody's own bot."""
    earlier_score: int = 0

    @classmethod
    def bot(cls, level: str, name: str = "") -> Self:
        return cls(Kind.BOT, name or bot_name(level), level)

    @property
    def stand_in(self) -> bool:
        return self.level is not None and self.holder is not None

    def without_bot(self) -> Self:
        return replace(self, level=None)


@dataclass(frozen=True, slots=True)
class SeatHistory:
    """What has happened at a seat in this game, whoever has it now."""

    stood_in: tuple[int, ...] = ()
    """The indexes of the turns that a stand-in played."""
    name: str = ""
    wins: int = 0
    left: bool = False
    score: int = 0
    """These four are of whoever last lost the seat: `left` if it was of their own accord."""
    undone: tuple[int, ...] = ()
    """At an event's table, the indexes of the moves that were taken back. The class's figures leave those turns out."""


@dataclass(frozen=True, slots=True)
class Departure:
    """How a guest lost their seat. Only one who `left` of their own accord may come back, with `wins` and `score`."""

    left: bool
    wins: int
    score: int


@dataclass(frozen=True, slots=True)
class EventSlot:
    """Which event and pairing a table belongs to."""

    event: str
    pairing: int
    """Its index among the event's pairings."""
    games: int
    """How many the pair play."""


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
    seating: int = 0
    """How often a seat has changed hands."""
    waiting_since: float = 0.0
    hints: bool = False
    """Whether the host allows hints among guests."""
    pasts: dict[Seat, SeatHistory] = field(default_factory=dict)
    departed: dict[str, Departure] = field(default_factory=dict)
    """By their tokens' digests, the latest guests who have lost a seat in this series."""
    match: int | None = None
    """The wins that take the match. Without them the series has no end."""
    patience: float | None = None
    """The seconds before a bot may stand in, or `NEVER`. Without them, the server's setting counts."""
    event_slot: EventSlot | None = None
    cut_off: bool = False
    """Whether an event's host ended the game, which then has no winner."""
    forfeit: bool = False
    """Whether the resignation that ended it came of a player's withdrawal or removal from an event."""

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def finished(self) -> bool:
        return self.cut_off or self.record.finished

    @property
    def has_next_game(self) -> bool:
        """Whether an event has another game for this pair, once this one is played out."""
        return self.event_slot is not None and self.game < self.event_slot.games

    @property
    def status(self) -> Status:
        if self.finished:
            return Status.FINISHED
        return Status.PLAYING if self.open_seat is None else Status.WAITING

    @property
    def match_winner(self) -> Seat | None:
        winner = self.record.winner
        return winner if winner and self.match and self.wins(winner) >= self.match else None

    @property
    def next_game(self) -> int:
        return 1 if self.match_winner else self.game + 1

    @property
    def open_seat(self) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.kind is Kind.OPEN), None)

    @property
    def offers_hints(self) -> bool:
        return self.hints or all(player.kind in (Kind.HERE, Kind.BOT) for player in self.players.values())

    @property
    def mover(self) -> Player:
        return self.players[self.position.turn]

    @property
    def due_bot(self) -> str | None:
        """The level of the bot that the table is waiting for, if it is waiting for one."""
        return self.mover.level if self.mover.level and self.status is Status.PLAYING else None

    @property
    def stood_in(self) -> list[int]:
        return sorted(index for past in self.pasts.values() for index in past.stood_in)

    def patience_or(self, usual: float) -> float | None:
        """The seconds before a bot may stand in, if it ever may."""
        if self.patience is None:
            return usual
        return None if self.patience == NEVER else self.patience

    def past(self, seat: Seat) -> SeatHistory:
        return self.pasts.get(seat, SeatHistory())

    def left_by(self, seat: Seat) -> str | None:
        """The name of the guest whose leaving has opened that seat."""
        past = self.past(seat)
        return past.name if past.left and self.players[seat].kind is Kind.OPEN else None

    def seats_of(self, holder: str) -> list[Seat]:
        return [seat for seat, player in self.players.items() if player.holder == holder]

    def wins(self, seat: Seat) -> int:
        """In the series, this game included."""
        return self.players[seat].earlier_wins + (self.record.winner == seat)

    def score(self, seat: Seat) -> int:
        """The players outlasted in the series' finished games. Without a winner, those still in outlast the rest."""
        place = place_of(self.record, seat) or len(self.position.seats)
        return self.players[seat].earlier_score + (len(self.players) - place if self.finished else 0)

    def tagged_record(self) -> Record:
        """The record to keep, with the names and whatever a reader should know about how it was played."""
        tags = {seat.label: player.name for seat, player in self.players.items() if player.name}
        if self.dice is Dice.ENTERED:
            tags["Dice"] = self.dice.value
        if self.takebacks:
            tags["Takebacks"] = str(self.takebacks)
        if self.stood_in:
            tags["StandIn"] = " ".join(str(index + 1) for index in self.stood_in)
        if programs := [seat for seat, player in self.players.items() if player.program]:
            tags[OWN_BOTS] = " ".join(programs)
        bots = {seat: player.level for seat, player in self.players.items() if player.level and not player.stand_in}
        return with_bots(self.record.tagged(**tags), bots)


def next_version(table: Table, now: float, **changes: Any) -> Table:
    """The table with those changes. The waiting time restarts unless it still waits for the same action."""
    changed = replace(table, version=table.version + 1, changed_at=now, waiting_since=now, **changes)
    return replace(changed, waiting_since=table.waiting_since) if _awaited(changed) == _awaited(table) else changed


def _awaited(table: Table) -> tuple[object, ...]:
    return table.position.turn, table.roll, table.mover.holder, table.mover.level, table.status
