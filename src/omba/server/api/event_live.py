"""Sockets that follow an event. All of one event's sockets share each reading of it."""

import asyncio
import contextlib
import json
import logging
from collections.abc import Iterator

from fastapi import WebSocket, WebSocketDisconnect

from omba.app.events.service import Events
from omba.app.events.views import places
from omba.events.access import require_access
from omba.events.event import Event
from omba.server.api.live import NO_TABLE, SEND_PATIENCE, TRY_AGAIN_LATER, refuse
from omba.server.api.socket_token import SocketToken
from omba.tables.presence import Attendee, Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.tokens import digest

_GAP = 0.1
_BYTES_A_SECOND = 50_000_000
"""What one event's sockets may be sent together. A larger event is sent less often."""
_RECHECK_SECONDS = 5.0
"""Finds what no notice told of, such as a deletion by `omba prune`."""

logger = logging.getLogger(__name__)


class _Room:
    """Holds only the latest text, so a slow reader skips some and costs no more memory than a quick one."""

    def __init__(self) -> None:
        self.event: Event
        self.text = ""
        self.closing: int | None = None
        self.places: set[str] = set()
        self.unsent: set[asyncio.Event] = set()
        self.newcomers: set[asyncio.Event] = set()
        self.doubted = asyncio.Event()
        self.reading: asyncio.Task[None]

    async def admit(self, token: str) -> None:
        require_access(self.event, digest(token))


class EventLive:
    def __init__(self, events: Events, presence: Presence) -> None:
        self._events = events
        self._presence = presence
        self._rooms: dict[str, _Room] = {}
        events.on_change.append(self._doubt)
        presence.on_change.append(self._notice_presence)

    async def follow(self, socket: WebSocket, event_id: str) -> None:
        """Send the event now and after changes, until the watcher leaves or stops reading."""
        event_id = event_id.lower()
        await socket.accept()
        token = SocketToken(socket)
        with self._watching(event_id) as (room, unsent):
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(socket, room, unsent, token))
                    await self._listen(socket, event_id, room, unsent, token)
            except* (WebSocketDisconnect, TimeoutError):
                pass
            except* RefusalError as refusals:
                await refuse(socket, refusals.exceptions[0])

    def _doubt(self, event_id: str) -> None:
        if room := self._rooms.get(event_id):
            room.doubted.set()

    def _notice_presence(self, attendee: Attendee) -> None:
        for room in self._rooms.values():
            if attendee.table_id in room.places:
                room.doubted.set()

    @contextlib.contextmanager
    def _watching(self, event_id: str) -> Iterator[tuple[_Room, asyncio.Event]]:
        if event_id not in self._rooms:
            self._rooms[event_id] = _Room()
            self._rooms[event_id].reading = asyncio.create_task(self._read(event_id, self._rooms[event_id]))
        room, unsent = self._rooms[event_id], asyncio.Event()
        room.unsent.add(unsent)
        room.newcomers.add(unsent)
        room.doubted.set()
        try:
            yield room, unsent
        finally:
            room.unsent.remove(unsent)
            if not room.unsent:
                self._rooms.pop(event_id).reading.cancel()

    async def _read(self, event_id: str, room: _Room) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_RECHECK_SECONDS):
                    await room.doubted.wait()
            room.doubted.clear()
            # A newcomer's first text is read after they came, so it is never older than what they already know.
            newcomers, room.newcomers = room.newcomers, set()
            told = room.unsent - room.newcomers if await self._refresh(event_id, room) else newcomers
            for unsent in list(told):
                unsent.set()
                await asyncio.sleep(len(room.text) / _BYTES_A_SECOND)
            await asyncio.sleep(_GAP)

    async def _refresh(self, event_id: str, room: _Room) -> bool:
        """Whether there is news for all. While the database is away, only newcomers are sent off."""
        try:
            event = await self._events.get(event_id)
        except RefusalError as refusal:
            room.closing = NO_TABLE if refusal.code is Code.NO_TABLE else TRY_AGAIN_LATER
            return room.closing == NO_TABLE
        except Exception:
            logger.exception("An event can't be read.")
            room.closing = TRY_AGAIN_LATER
            return False
        before, room.text = room.text, self._events.encode(event)
        room.event, room.closing, room.places = event, None, set(places(event))
        return room.text != before

    async def _listen(
        self, socket: WebSocket, event_id: str, room: _Room, unsent: asyncio.Event, own: SocketToken
    ) -> None:
        with contextlib.ExitStack() as shown:
            while (message := await socket.receive())["type"] == "websocket.receive":
                match _parsed(message.get("text")):
                    case {"token": str(token)} if token.isascii():
                        own.show(token)
                        if room.text and unsent not in room.newcomers and _has_own_text(room.event, token):
                            unsent.set()
                        # The earlier token goes last, so that showing one twice never makes its player blink.
                        with shown.pop_all():
                            shown.enter_context(self._presence.attending(Attendee(event_id, digest(token))))
                    case {"ping": True} if room.text:
                        unsent.set()
                await asyncio.sleep(_GAP)
        raise WebSocketDisconnect

    async def _send(self, socket: WebSocket, room: _Room, unsent: asyncio.Event, token: SocketToken) -> None:
        while await unsent.wait():
            unsent.clear()
            async with asyncio.timeout(SEND_PATIENCE):
                if room.closing:
                    await socket.close(room.closing, Code.NO_TABLE if room.closing == NO_TABLE else Code.BUSY)
                    raise WebSocketDisconnect
                await token.use(room.admit)
                is_own = _has_own_text(room.event, token.text)
                await socket.send_text(self._events.encode(room.event, token.text) if is_own else room.text)


def _has_own_text(event: Event, token: str) -> bool:
    """Only the host is shown the names of removed players."""
    return digest(token) == event.host and any(player.removed for player in event.players)


def _parsed(text: str | None) -> object:
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text or "")
    return None
