"""The protocol for storing tables: SQL on a server, and IndexedDB in a browser."""

from typing import Protocol

from omba.tables.table import Table

LEASE = 2.0
"""Seconds for which a bot's turn is left to the process or tab that took it."""


class Store(Protocol):
    """Each call returns only once what it wrote would outlast a crash, or refuses and has changed nothing."""

    async def add(self, table: Table) -> bool:
        """Store a new table, unless its id is taken."""

    async def load(self, table_id: str, known: Table | None = None) -> Table | None:
        """The stored table, which may be `known` itself if that is still the stored version."""

    async def swap(self, old: Table, new: Table, *added: Table) -> bool:
        """Store `new` and any `added` tables if `old` is still the stored version, and otherwise nothing."""

    async def claim_due(self, now: float) -> list[str]:
        """Lease the bots' turns whose last lease has run out, and return their tables' ids."""

    async def renew(self, table: Table, now: float) -> bool:
        """Extend the lease on a bot's turn, if `table` is still the stored version."""
