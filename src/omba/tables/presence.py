"""Which tokens have been shown at which tables. None of it is stored."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from omba.tables.table import Table

T = TypeVar("T")


class Attendee(NamedTuple):
    table_id: str
    holder: str
    """A token's digest."""


class Presence:
    """An attendee is present while they have a socket open, to this process or to another."""

    def __init__(self) -> None:
        self.on_change: list[Callable[[Attendee], None]] = []
        self.on_change_here: list[Callable[[Attendee], None]] = []
        self.here: Counter[Attendee] = Counter()
        self._sockets: dict[str, Counter[str]] = {}

    def at(self, table: Table) -> frozenset[str]:
        return self.holders(table.id)

    def holders(self, place_id: str) -> frozenset[str]:
        """At the table or the event with that id."""
        return frozenset(self._sockets.get(place_id, ()))

    @contextmanager
    def attending(self, attendee: Attendee) -> Iterator[None]:
        """Through a socket of this process."""
        self._count_here(attendee, +1)
        try:
            yield
        finally:
            self._count_here(attendee, -1)

    def count_sockets(self, attendee: Attendee, change: int) -> None:
        holders = self._sockets.setdefault(attendee.table_id, Counter())
        came_or_went = _count(holders, attendee.holder, change)
        if not holders:
            del self._sockets[attendee.table_id]
        if came_or_went:
            for listener in self.on_change:
                listener(attendee)

    def _count_here(self, attendee: Attendee, change: int) -> None:
        if _count(self.here, attendee, change):
            self.count_sockets(attendee, change)
            for listener in self.on_change_here:
                listener(attendee)


def _count(counts: Counter[T], key: T, change: int) -> bool:
    """Whether that made the key appear or disappear."""
    was_counted = key in counts
    counts[key] += change
    if not counts[key]:
        del counts[key]
    return was_counted != (key in counts)
