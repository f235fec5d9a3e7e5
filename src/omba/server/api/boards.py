"""Sockets that follow all the boards of an event's round. Each board is encoded once, however many watch."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence

from fastapi import WebSocket, WebSocketDisconnect

from omba.app.encoding import to_json
from omba.app.events.figures import Board
from omba.app.events.service import Events
from omba.events.access import require_access
from omba.events.event import Event
from omba.server.api.live import CHECK_SECONDS, NO_TABLE, SEND_PATIENCE, TRY_AGAIN_LATER, fields_of, refuse
from omba.server.api.socket_token import SocketToken
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Kind, Table
from omba.tables.tokens import digest

Versions = Callable[[Sequence[str]], Awaitable[dict[str, int]]]

_SEND_GAP = 0.04
_READ_GAP = 0.1

logger = logging.getLogger(__name__)


class _Viewer:
    """Holds each board's latest text only, so a slow reader skips some."""

    def __init__(self) -> None:
        self.unsent: dict[str, str] = {}
        self.waking = asyncio.Event()


class _Wall:
    def __init__(self) -> None:
        self.event: Event
        self.versions: dict[str, int] = {}
        """Of each table that is on show, and 0 for one that is yet to be read."""
        self.texts: dict[str, str] = {}
        self.viewers: set[_Viewer] = set()
        self.newcomers: set[_Viewer] = set()
        self.closing: int | None = None
        self.doubted = asyncio.Event()
        self.reading: asyncio.Task[None]

    def offer(self, table: Table) -> None:
        if table.version <= self.versions.get(table.id, table.version):
            return
        self.versions[table.id] = table.version
        self.texts[table.id] = text = f'"{table.id}":{to_json(_board(table))}'
        for viewer in self.viewers:
            viewer.unsent[table.id] = text
            viewer.waking.set()

    async def admit(self, token: str) -> None:
        require_access(self.event, digest(token))

    def show_only(self, table_ids: Sequence[str]) -> None:
        self.versions = {table_id: self.versions.get(table_id, 0) for table_id in table_ids}
        self.texts = {table_id: text for table_id, text in self.texts.items() if table_id in self.versions}

    def welcome(self, viewer: _Viewer) -> None:
        self.newcomers.remove(viewer)
        self.viewers.add(viewer)
        viewer.unsent = dict(self.texts)
        viewer.waking.set()


class LiveBoards:
    """A move reaches a wall straight from the table. The event is read only to learn which tables are on show."""

    def __init__(self, events: Events, versions: Versions) -> None:
        self._events = events
        self._stored_versions = versions
        self._walls: dict[str, _Wall] = {}
        events.on_change.append(self._doubt)
        events.tables.on_newer.append(self._offer)

    def watched(self) -> list[str]:
        return [table_id for wall in self._walls.values() for table_id in wall.versions]

    def is_behind(self, table_id: str, version: int) -> bool:
        return any(wall.versions.get(table_id, version) < version for wall in self._walls.values())

    async def follow(self, socket: WebSocket, event_id: str) -> None:
        """Send all the boards now and then those that change, until the viewer leaves or stops reading."""
        await socket.accept()
        token = SocketToken(socket)
        with self._viewing(event_id.lower()) as (wall, viewer):
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_send(socket, wall, viewer, token))
                    while (message := await socket.receive())["type"] == "websocket.receive":
                        if isinstance(shown := fields_of(message.get("text")).get("token"), str) and shown.isascii():
                            token.show(shown)
                        await asyncio.sleep(_READ_GAP)
                    raise WebSocketDisconnect
            except* (WebSocketDisconnect, TimeoutError):
                pass
            except* RefusalError as refusals:
                await refuse(socket, refusals.exceptions[0])

    def _doubt(self, event_id: str) -> None:
        if wall := self._walls.get(event_id):
            wall.doubted.set()

    def _offer(self, table: Table) -> None:
        if table.fixture and (wall := self._walls.get(table.fixture.event)):
            wall.offer(table)

    @contextlib.contextmanager
    def _viewing(self, event_id: str) -> Iterator[tuple[_Wall, _Viewer]]:
        if event_id not in self._walls:
            self._walls[event_id] = _Wall()
            self._walls[event_id].reading = asyncio.create_task(self._read(event_id, self._walls[event_id]))
        wall, viewer = self._walls[event_id], _Viewer()
        wall.newcomers.add(viewer)
        wall.doubted.set()
        try:
            yield wall, viewer
        finally:
            wall.newcomers.discard(viewer)
            wall.viewers.discard(viewer)
            if not wall.viewers and not wall.newcomers:
                self._walls.pop(event_id).reading.cancel()

    async def _read(self, event_id: str, wall: _Wall) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(CHECK_SECONDS):
                    await wall.doubted.wait()
            wall.doubted.clear()
            newcomers = set(wall.newcomers)
            wall.closing = await self._refresh(event_id, wall)
            for viewer in newcomers & wall.newcomers:
                wall.welcome(viewer)
            for viewer in wall.viewers if wall.closing else ():
                viewer.waking.set()
            await asyncio.sleep(_READ_GAP)

    async def _refresh(self, event_id: str, wall: _Wall) -> int | None:
        """The code with which to close the wall's sockets, if any."""
        try:
            wall.event = event = await self._events.get(event_id)
            wall.show_only([pairing.games[-1].table for pairing in event.pairings if pairing.round == event.round])
            stored = await self._stored_versions(list(wall.versions))
            for table_id, version in stored.items():
                if wall.versions[table_id] < version:
                    wall.offer(await self._events.tables.get(table_id))
        except RefusalError as refusal:
            return NO_TABLE if refusal.code is Code.NO_TABLE else TRY_AGAIN_LATER
        except Exception:
            logger.exception("An event's boards can't be read.")
            return TRY_AGAIN_LATER
        return None


def _board(table: Table) -> Board:
    return {
        "position": str(table.position),
        "turn": table.position.turn,
        "waiting_since": table.waiting_since,
        "stand_in": [seat for seat, player in table.players.items() if player.stand_in],
        "rival": next((player.level for player in table.players.values() if player.kind is Kind.BOT), None),
    }


async def _send(socket: WebSocket, wall: _Wall, viewer: _Viewer, token: SocketToken) -> None:
    while await viewer.waking.wait():
        viewer.waking.clear()
        unsent, viewer.unsent = viewer.unsent, {}
        async with asyncio.timeout(SEND_PATIENCE):
            if wall.closing:
                await socket.close(wall.closing, Code.NO_TABLE if wall.closing == NO_TABLE else Code.BUSY)
                raise WebSocketDisconnect
            await token.use(wall.admit)
            await socket.send_text('{"boards":{' + ",".join(unsent.values()) + "}}")
        await asyncio.sleep(_SEND_GAP)
