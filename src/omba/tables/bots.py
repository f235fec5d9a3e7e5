"""Bots' turns, as due work that any process can pick up from the database."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from omba.game import Move, Position, Turn
from omba.tables.refusals import RefusalError
from omba.tables.service import Tables
from omba.tables.table import Table

Choose = Callable[[str, Position, int], Awaitable[Move | None]]
"""From a level, a position and a roll to the bot's move. That is all that a bot gets to see."""

POLL_SECONDS = 0.5
logger = logging.getLogger(__name__)


class BotRunner:
    """A turn that fails for any reason stays due, and is tried again when its lease runs out."""

    def __init__(self, tables: Tables, choose: Choose) -> None:
        self._tables = tables
        self._choose = choose
        self._playing: dict[str, asyncio.Task[None]] = {}
        self._next: dict[str, Table | None] = {}

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._tables.on_stored.append(self._notice)
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            self._tables.on_stored.remove(self._notice)
            tasks = [polling, *self._playing.values()]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _notice(self, table: Table) -> None:
        if table.due_bot:
            self._queue(table.id, table)

    async def _poll(self) -> None:
        while True:
            with contextlib.suppress(RefusalError):
                for table_id in await self._tables.store.claim_due(time.time()):
                    self._queue(table_id, None)
            await asyncio.sleep(POLL_SECONDS)

    def _queue(self, table_id: str, table: Table | None) -> None:
        self._next[table_id] = table
        if table_id not in self._playing:
            self._playing[table_id] = asyncio.create_task(self._play(table_id))

    async def _play(self, table_id: str) -> None:
        try:
            while table_id in self._next:
                await self._take_turn(self._next.pop(table_id) or await self._tables.get(table_id))
        except RefusalError:
            pass  # The store has already told the operator.
        except Exception:
            logger.exception("A bot failed to move, and will try again.")
        finally:
            self._next.pop(table_id, None)
            del self._playing[table_id]

    async def _take_turn(self, table: Table) -> None:
        if level := table.due_bot:
            roll = table.roll or self._tables.die(table.position.rolls())
            choice = asyncio.ensure_future(self._choose(level, table.position, roll))
            try:
                if await self._hold_lease(table, choice):
                    await self._tables.play_for_bot(table, Turn(roll, choice.result()))
            finally:
                choice.cancel()

    async def _hold_lease(self, table: Table, choice: asyncio.Future[Move | None]) -> bool:
        """Keep the turn while its bot warms up, queues and thinks. False if the table has changed meanwhile."""
        while True:
            await asyncio.wait([choice], timeout=POLL_SECONDS)
            if choice.done():
                return True
            with contextlib.suppress(RefusalError):
                if not await self._tables.store.renew(table, time.time()):
                    return False
