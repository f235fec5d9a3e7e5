"""A player's wish to be told of their turns, and what counts as one wait. All of it is pure."""

from dataclasses import dataclass, field

from omba.game.record import seat_of_turn
from omba.tables.table import Player, Status, Table

SLOW = 3600
"""The least patience, in seconds, of a table that tells players of their turns."""


@dataclass(frozen=True, slots=True)
class Subscription:
    """One browser's, for one seat through its series."""

    holder: str
    endpoint: str = field(repr=False)
    p256dh: str = field(repr=False)
    auth: str = field(repr=False)
    """These three are the browser's address at its push service, and its keys."""
    title: str
    """Of each notice, in the player's language."""
    name: str | None
    """Which of the token's seats is meant, or None for all. A seat keeps its name in a rematch, but not its side."""
    table_id: str
    version: int
    """Of the table, when this was last brought up to date."""
    known_wait: str
    """The last wait that the player has seen or been told of."""
    asked_at: float

    def is_for(self, player: Player) -> bool:
        return player.holder == self.holder and self.name in (None, player.name) and not player.leaving

    def has_seat(self, table: Table) -> bool:
        return any(map(self.is_for, table.players.values()))

    def is_due(self, table: Table) -> bool:
        return self.is_for(table.mover) and wait_at(table) not in ("", self.known_wait)


def wait_at(table: Table) -> str:
    """Names the turn of a person that the table waits for, if any. A roll or another seat's resigning leaves it so."""
    if table.status is not Status.PLAYING or table.due_bot:
        return ""
    seat, record = table.position.turn, table.record
    played = sum(seat_of_turn(record, index) == seat for index in range(len(record.turns)))
    return f"{table.id} {seat} {played}"
