"""The protocol for storing events."""

from collections.abc import Callable, Sequence
from typing import Protocol

from omba.events.event import Event
from omba.events.rounds import Changed
from omba.tables.table import Table

Change = Callable[[Event, Sequence[Table]], Changed]
Touching = Callable[[Event], Sequence[str]]


class EventStore(Protocol):
    """Each call returns only once what it wrote would outlast a crash, or refuses and has changed nothing."""

    async def add(self, event: Event) -> None: ...

    async def load(self, event_id: str) -> Event | None: ...

    async def stood_in(self, event_id: str) -> set[str]:
        """The ids of its tables at which a stand-in has played a turn."""

    async def load_roster(self, event_id: str) -> Event | None:
        """The event without its pairings, which are most of the cost."""

    async def change(self, event_id: str, change: Change, touching: Touching | None = None) -> Changed | None:
        """Apply `change` to the event and the tables that it is `touching`, while nobody else can change them."""

    async def delete(self, event_id: str) -> None:
        """With all its tables."""
