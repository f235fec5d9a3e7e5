"""One socket for all of a browser's games, which only says which of them to look at again."""

import asyncio
import contextlib
from collections.abc import Iterator

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from omba.app import requests
from omba.app.validation import GAMES_LIMIT
from omba.tables.service import Tables
from omba.tables.table import Table
from omba.tables.tokens import digest

_GAP = 0.5
"""Seconds between messages, either way. Changes meanwhile are told together."""
_LIST = TypeAdapter(requests.HeldGames)


class _Listener:
    def __init__(self) -> None:
        self.changed: set[str] = set()
        self.rung = asyncio.Event()


class Bell:
    """It never reads the database, and rings only for a table's own tokens, so it tells a guesser nothing."""

    def __init__(self, tables: Tables) -> None:
        self._holders: dict[str, dict[_Listener, str]] = {}
        tables.on_newer.append(self._ring)

    def watched(self) -> list[str]:
        return list(self._holders)

    def is_behind(self, table_id: str, _version: int) -> bool:
        return table_id in self._holders

    async def follow(self, socket: WebSocket) -> None:
        """Each list of games replaces the last, and is answered once changes to them can't be missed."""
        await socket.accept()
        listener = _Listener()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send(socket, listener))
                await self._listen(socket, listener)
        except* WebSocketDisconnect:
            pass

    def _ring(self, table: Table) -> None:
        for listener, holder in self._holders.get(table.id, {}).items():
            if holder == table.host or table.seats_of(holder):
                listener.changed.add(table.id)
                listener.rung.set()

    async def _send(self, socket: WebSocket, listener: _Listener) -> None:
        while await listener.rung.wait():
            listener.rung.clear()
            changed, listener.changed = sorted(listener.changed), set()
            await socket.send_json({"changed": changed})
            await asyncio.sleep(_GAP)

    async def _listen(self, socket: WebSocket, listener: _Listener) -> None:
        message = await socket.receive()
        while message["type"] == "websocket.receive":
            with self._listening(listener, _holders_in(message.get("text"))):
                listener.rung.set()
                await asyncio.sleep(_GAP)
                message = await socket.receive()
        raise WebSocketDisconnect

    @contextlib.contextmanager
    def _listening(self, listener: _Listener, holders: dict[str, str]) -> Iterator[None]:
        for table_id, holder in holders.items():
            self._holders.setdefault(table_id, {})[listener] = holder
        try:
            yield
        finally:
            for table_id in holders:
                del self._holders[table_id][listener]
                if not self._holders[table_id]:
                    del self._holders[table_id]


def _holders_in(text: str | None) -> dict[str, str]:
    try:
        games = _LIST.validate_json(text or "")["games"][:GAMES_LIMIT]
    except ValidationError:
        return {}
    return {game["id"].lower(): digest(game["token"]) for game in games}
