"""Who may see an event, and which of its names. All of it is pure."""

from dataclasses import replace

from omba.events.event import Event
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Table

QUIET_SECONDS = 24 * 60 * 60
"""After so long with no change, an event with players is locked."""


def is_quiet(changed_at: float, now: float) -> bool:
    return now - changed_at >= QUIET_SECONDS


def as_of(event: Event, now: float) -> Event:
    """The event, locked if it is due. Locking does not reset the event's age."""
    if event.locked or not event.players or not is_quiet(max(event.changed_at, event.played_at), now):
        return event
    return replace(event, locked=True, open=False, revision=event.revision + 1)


def after_change(old: Event, new: Event) -> Event:
    """An event is unlocked only by opening it for joining, or by beginning a round."""
    return replace(new, locked=False) if new.locked and (new.open or new.round > old.round) else new


def is_member(event: Event, actor: str) -> bool:
    """The host, or a player who has not been removed."""
    player = event.held_by(actor)
    return actor == event.host or (player is not None and not player.removed)


def require_access(event: Event, actor: str) -> None:
    if event.locked and not is_member(event, actor):
        raise RefusalError(
            Code.BAD_TOKEN,
            "This event was quiet for a day, so its code alone opens nothing. "
            "Use a token or a private link of the event, or ask its host to open the door.",
        )


def seen_by(event: Event, actor: str) -> Event:
    """A removed player has no name, except for the host."""
    if actor == event.host or not any(player.removed for player in event.players):
        return event
    return replace(event, players=tuple(replace(it, name="") if it.removed else it for it in event.players))


def table_as_in(seen: Event, table: Table) -> Table:
    """One of the event's tables, with the names that `seen_by` gives. A table of version 0.1 numbers no namesakes."""
    names: dict[str | None, str] = {player.holder: player.name for player in seen.players}
    players = {seat: replace(it, name=names.get(it.holder, it.name)) for seat, it in table.players.items()}
    return table if players == table.players else replace(table, players=players)
