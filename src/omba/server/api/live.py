"""Sockets that follow a table."""

import asyncio
import contextlib
import json
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from omba.app.play import Shown
from omba.app.views import Encoder, View
from omba.server.api.socket_token import SocketToken
from omba.tables.presence import Attendee, Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.service import Tables
from omba.tables.table import Table
from omba.tables.tokens import digest

BAD_TOKEN = 4401
NO_TABLE = 4404
TRY_AGAIN_LATER = 1013
SEND_PATIENCE = 10.0
"""Seconds that a watcher may leave a full connection unread before it is dropped."""

CHECK_SECONDS = 5.0
"""How often the tables that pages follow are checked against the database, in case a notice was missed."""

QUIET_SECONDS = 8.0
"""A page that has been sent nothing for this long gets a pong, before it would ask. Asking costs several times more."""

_SWEEP_SECONDS = 0.4
_MESSAGE_GAP = 0.1
_PONG = '{"pong":true}'

logger = logging.getLogger(__name__)


async def refuse(socket: WebSocket, refusal: BaseException) -> None:
    code = refusal.code if isinstance(refusal, RefusalError) else Code.BUSY
    await socket.close({Code.NO_TABLE: NO_TABLE, Code.BAD_TOKEN: BAD_TOKEN}.get(code, TRY_AGAIN_LATER), code)


class _Watcher:
    """Holds only the latest version, so a slow reader skips some and costs no more memory than a quick one."""

    def __init__(self, is_page: bool, token: SocketToken) -> None:
        self.token = token
        self.is_page = is_page
        self.version = 0
        self.is_orphaned = False
        self.latest: Table
        self.deadline = asyncio.timeout(None)
        self.is_sending = self._is_table_due = self._is_pong_due = False
        self._unsent = asyncio.Event()

    def offer(self, table: Table, *, again: bool = False) -> None:
        if table.version > self.version:
            self.latest, self.version = table, table.version
        elif not again:
            return
        self._is_table_due = True
        self._unsent.set()

    def pong(self) -> None:
        self._is_pong_due = True
        self._unsent.set()

    def repeat_if_seated(self, holder: str) -> None:
        if self.version and self.latest.seats_of(holder):
            self.offer(self.latest, again=True)

    def orphan(self) -> None:
        self.is_orphaned = True
        self._unsent.set()

    async def take(self) -> Table | None:
        """The table to send, or None for a pong."""
        if not self._is_pong_due:
            await self._unsent.wait()
        self._unsent.clear()
        if self.is_orphaned:
            raise RefusalError(Code.NO_TABLE, "The table was deleted.")
        if self._is_table_due:
            self._is_table_due = False
            return self.latest
        self._is_pong_due = False
        return None


class Live:
    """A public socket gets whole tables, and its ping reads the database. The page's gets changes, and a pong."""

    def __init__(self, tables: Tables, encode: Encoder, presence: Presence, shown: Shown) -> None:
        self._shown = shown
        self._tables = tables
        self._encode = encode
        self._presence = presence
        self._watchers: dict[str, set[_Watcher]] = {}
        self._sent_at: OrderedDict[_Watcher, float] = OrderedDict()
        """When each was last sent something, the earliest first."""
        tables.on_newer.append(self._broadcast)
        tables.on_forgotten += [encode.forget, self._orphan]
        presence.on_change.append(self._broadcast_presence)

    def watched(self) -> list[str]:
        return list(self._watchers)

    def is_behind(self, table_id: str, version: int) -> bool:
        """Whether some watcher here has yet to be offered that version."""
        return any(watcher.version < version for watcher in self._watchers.get(table_id, ()))

    @contextlib.asynccontextmanager
    async def checking(self, versions: Callable[[Sequence[str]], Awaitable[dict[str, int]]]) -> AsyncIterator[None]:
        """One read of `versions` does for all pages what a read for each ping would."""

        async def keep_checking() -> None:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                if followed := [table_id for table_id in self._watchers if self._pages_at(table_id)]:
                    with contextlib.suppress(RefusalError):
                        stored = await versions(followed)
                        for table_id in followed:
                            if table_id not in stored or self.is_behind(table_id, stored[table_id]):
                                await self._catch_up(table_id)

        tasks = [asyncio.create_task(keep_checking()), asyncio.create_task(self._keep_sweeping())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def follow(self, socket: WebSocket, table_id: str, *, is_page: bool = False) -> None:
        """Send the table now and after each change, until the watcher leaves or stops reading."""
        table_id = table_id.lower()
        await socket.accept()
        # Watching starts before the first read, so that no change can fall between the two.
        with (
            self._watching(table_id, _Watcher(is_page, SocketToken(socket))) as watcher,
            contextlib.suppress(WebSocketDisconnect),
        ):
            try:
                watcher.offer(await self._tables.get(table_id))
            except RefusalError as refusal:
                await refuse(socket, refusal)
                return
            try:
                async with watcher.deadline, asyncio.TaskGroup() as tasks:
                    sending = tasks.create_task(self._send(socket, watcher))
                    await self._listen(socket, watcher, table_id)
                    sending.cancel()  # Not by raising, which would leave the socket and its table to the collector.
            except* (WebSocketDisconnect, TimeoutError):
                pass
            except* RefusalError as refusals:
                await refuse(socket, refusals.exceptions[0])

    async def _keep_sweeping(self) -> None:
        """One clock for all sockets, since a timer for each message would cost as much as sending it."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            stuck, quiet = time.monotonic() - SEND_PATIENCE, time.monotonic() - QUIET_SECONDS
            for watcher, sent_at in self._sent_at.items():
                if sent_at > max(stuck, quiet):
                    break
                if watcher.is_sending and sent_at < stuck and not watcher.deadline.expired():
                    watcher.deadline.reschedule(0)
                elif sent_at < quiet and watcher.is_page:
                    watcher.pong()

    def _pages_at(self, table_id: str) -> list[_Watcher]:
        return [watcher for watcher in self._watchers.get(table_id, ()) if watcher.is_page]

    async def _catch_up(self, table_id: str) -> None:
        try:
            self._broadcast(await self._tables.get(table_id))
        except RefusalError as refusal:
            if refusal.code is not Code.NO_TABLE:
                raise
            for watcher in self._pages_at(table_id):
                watcher.orphan()
        except Exception:
            logger.exception("A table that a page follows can't be read.")

    def _orphan(self, is_gone: Callable[[Table], bool]) -> None:
        for watchers in self._watchers.values():
            for watcher in watchers:
                if watcher.version and is_gone(watcher.latest):
                    watcher.orphan()

    def _broadcast(self, table: Table) -> None:
        for watcher in self._watchers.get(table.id, ()):
            watcher.offer(table)

    def _broadcast_presence(self, attendee: Attendee) -> None:
        for watcher in self._watchers.get(attendee.table_id, ()):
            watcher.repeat_if_seated(attendee.holder)

    @contextlib.contextmanager
    def _watching(self, table_id: str, watcher: _Watcher) -> Iterator[_Watcher]:
        watchers = self._watchers.setdefault(table_id, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            self._sent_at.pop(watcher, None)
            if not watchers:
                del self._watchers[table_id]

    async def _send(self, socket: WebSocket, watcher: _Watcher) -> None:
        sent: View | None = None
        while True:
            text = _PONG
            if table := await watcher.take():
                view = self._encode.view(await watcher.token.use(partial(self._shown, table)))
                text = view.since(sent) if watcher.is_page else view.whole()
                sent = view
            self._sent_at[watcher] = time.monotonic()
            self._sent_at.move_to_end(watcher)
            watcher.is_sending = True
            try:
                await socket.send_text(text)
            finally:
                watcher.is_sending = False

    async def _listen(self, socket: WebSocket, watcher: _Watcher, table_id: str) -> None:
        heard_at = 0.0
        with contextlib.ExitStack() as shown:
            while (message := await socket.receive())["type"] == "websocket.receive":
                if (early := heard_at + _MESSAGE_GAP - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                fields = fields_of(message.get("text"))
                if isinstance(token := fields.get("token"), str) and token.isascii():
                    watcher.token.show(token)
                    if watcher.latest.fixture and digest(token) == watcher.latest.host:
                        watcher.offer(watcher.latest, again=True)  # The host is shown every name.
                    # The earlier token goes last, so that showing one twice never makes its seat blink.
                    with shown.pop_all():
                        shown.enter_context(self._presence.attending(Attendee(table_id, digest(token))))
                if fields.get("ping") is True:
                    await self._answer_ping(watcher, table_id)
                heard_at = time.monotonic()

    async def _answer_ping(self, watcher: _Watcher, table_id: str) -> None:
        if watcher.is_page:
            return watcher.pong()
        try:
            watcher.offer(await self._tables.get(table_id), again=True)
        except RefusalError as refusal:
            if refusal.code is Code.NO_TABLE:
                raise


def fields_of(text: str | None) -> dict[str, Any]:
    try:
        fields = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
