"""Tables in IndexedDB, by way of the page."""

import json
import time
from typing import Literal, Protocol

from omba.app.encoding import to_json
from omba.tables.refusals import Code, RefusalError
from omba.tables.rows import from_row, to_row
from omba.tables.store import LEASE
from omba.tables.table import Table


class PageStore(Protocol):
    """web/src/data/storage/tableStore.ts. Rows are JSON."""

    async def read(self, table_id: str) -> str:
        """A row, null, or "failed"."""

    async def write(self, expected: int, rows: str) -> Literal["stored", "stale", "full", "failed"]:
        """All of the rows, if the first one's table is at that version. A table that isn't there is at 0."""


class BrowserStore:
    """The tab that caused a bot's turn plays it. Another tab takes over if the turn waits too long."""

    def __init__(self, page_store: PageStore) -> None:
        self._page_store = page_store
        self._due_at: dict[str, float] = {}

    async def add(self, table: Table) -> bool:
        return await self._write(0, table)

    async def load(self, table_id: str, known: Table | None = None) -> Table | None:
        self._due_at.pop(table_id, None)
        row = json.loads(_answered(await self._page_store.read(table_id)))
        return self._noted(from_row(row, known)) if row else None

    async def swap(self, old: Table, new: Table, *added: Table) -> bool:
        return await self._write(old.version, new, *added)

    async def claim_due(self, now: float) -> list[str]:
        due = [table_id for table_id, due_at in self._due_at.items() if due_at <= now]
        self._due_at.update(dict.fromkeys(due, now + LEASE))
        return due

    async def renew(self, table: Table, now: float) -> bool:
        return await self.load(table.id, table) is table

    async def _write(self, expected: int, *tables: Table) -> bool:
        outcome = _answered(await self._page_store.write(expected, str(to_json([to_row(table) for table in tables]))))
        if outcome == "full":
            raise RefusalError(Code.NO_ROOM, "This browser has no room to keep the game, so nothing was changed.")
        for table in tables if outcome == "stored" else ():
            self._noted(table)
        return outcome == "stored"

    def _noted(self, table: Table) -> Table:
        if table.due_bot:
            # A device's clock may have been put back.
            self._due_at[table.id] = min(table.changed_at, time.time()) + LEASE
        else:
            self._due_at.pop(table.id, None)
        return table


def _answered(text: str) -> str:
    if text == "failed":
        raise RefusalError(Code.BUSY, "This browser's storage didn't answer, so nothing was changed.")
    return text
