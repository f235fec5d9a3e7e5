"""Sockets that follow a table."""

import asyncio
import contextlib
import json
from collections.abc import Iterator

from fastapi import WebSocket, WebSocketDisconnect

from omba.server.views import Encoder
from omba.tables.refusals import Code, RefusalError
from omba.tables.service import Tables
from omba.tables.table import Table

NO_TABLE = 4404
TRY_AGAIN_LATER = 1013
SEND_PATIENCE = 10.0
"""Seconds that a watcher may leave a full connection unread before it is dropped."""

_PING_GAP = 0.1


class _Watcher:
    """Holds only the latest version, so a slow reader skips some and costs no more memory than a quick one."""

    def __init__(self) -> None:
        self._latest: Table
        self._version = 0
        self._unsent = asyncio.Event()

    def offer(self, table: Table, *, again: bool = False) -> None:
        if table.version > self._version:
            self._latest, self._version = table, table.version
        elif not again:
            return
        self._unsent.set()

    async def take(self) -> Table:
        await self._unsent.wait()
        self._unsent.clear()
        return self._latest


class Live:
    def __init__(self, tables: Tables, encode: Encoder) -> None:
        self._tables = tables
        self._encode = encode
        self._watchers: dict[str, set[_Watcher]] = {}
        tables.on_newer.append(self._broadcast)

    async def follow(self, socket: WebSocket, table_id: str) -> None:
        """Send the table now and after each change, until the watcher leaves or stops reading."""
        await socket.accept()
        # Watching starts before the first read, so that no change can fall between the two.
        with self._watching(table_id.lower()) as watcher, contextlib.suppress(WebSocketDisconnect):
            try:
                watcher.offer(await self._tables.get(table_id))
            except RefusalError as refusal:
                await socket.close(NO_TABLE if refusal.code is Code.NO_TABLE else TRY_AGAIN_LATER, refusal.code)
                return
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(socket, watcher))
                    await self._listen(socket, watcher, table_id)
            except* (WebSocketDisconnect, TimeoutError):
                pass

    def _broadcast(self, table: Table) -> None:
        for watcher in self._watchers.get(table.id, ()):
            watcher.offer(table)

    @contextlib.contextmanager
    def _watching(self, table_id: str) -> Iterator[_Watcher]:
        watcher = _Watcher()
        watchers = self._watchers.setdefault(table_id, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[table_id]

    async def _send(self, socket: WebSocket, watcher: _Watcher) -> None:
        while True:
            text = self._encode(await watcher.take())
            async with asyncio.timeout(SEND_PATIENCE):
                await socket.send_text(text)

    async def _listen(self, socket: WebSocket, watcher: _Watcher, table_id: str) -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if _is_ping(message.get("text")):
                with contextlib.suppress(RefusalError):
                    watcher.offer(await self._tables.get(table_id), again=True)
            await asyncio.sleep(_PING_GAP)
        raise WebSocketDisconnect


def _is_ping(text: str | None) -> bool:
    try:
        return json.loads(text or "")["ping"] is True
    except (ValueError, TypeError, KeyError, RecursionError):
        return False
