"""The public sockets, each with one feed, and the page's, with many."""

import asyncio
import contextlib
import json
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, StringConstraints, ValidationError
from starlette.websockets import WebSocketState

from omba.app import validation
from omba.game import OmbaError
from omba.server.api.bearer import token_of
from omba.server.api.feeds import Feed
from omba.server.api.hub import Hub
from omba.server.api.problems import CLOSE_CODES, TRY_AGAIN_LATER
from omba.server.api.shapes import ACTION
from omba.server.rates import Counted, Rates
from omba.tables.presence import Attendee
from omba.tables.refusals import Code, RefusalError
from omba.tables.tokens import digest

SEND_PATIENCE = 10.0
"""Seconds that a client may leave a full connection unread before it is dropped."""
TOKEN_SECONDS = 3.0
"""How long a public socket that needs a token may take to show one. A browser can send it no header."""
PONG_SECONDS = 8.0
"""A page gets a pong this often, before it would ask. Asking costs several times more."""
SUBSCRIPTIONS_LIMIT = 16

_PUBLIC_GAP = 0.1
_PAGE_GAP = 0.01
_PONG = '{"pong":true}'


class _Connection:
    def __init__(self, socket: WebSocket, hub: Hub) -> None:
        self._socket = socket
        self._hub = hub
        self._sending = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def _accepted(self) -> AsyncIterator[asyncio.TaskGroup]:
        """Ends quietly when the client has left or stopped reading."""
        await self._socket.accept()
        try:
            async with asyncio.TaskGroup() as tasks:
                yield tasks
        except* (WebSocketDisconnect, TimeoutError) as errors:
            # In Python 3.11 a task group's frame holds its own error, and that cycle would keep the whole socket.
            traceback.clear_frames(errors.__traceback__)

    async def _receive(self) -> str | None:
        """None once the client has left."""
        message = await self._socket.receive()
        return (message.get("text") or "") if message["type"] == "websocket.receive" else None

    async def _send(self, text: str) -> None:
        async with self._sending, asyncio.timeout(SEND_PATIENCE):
            if self._socket.application_state is not WebSocketState.CONNECTED:
                raise WebSocketDisconnect
            await self._socket.send_text(text)


class PublicSocket(_Connection):
    """Sends the whole table or event on connecting, after changes, and in answer to a ping."""

    async def follow_table(self, table_id: str) -> None:
        await self._follow(table_id.lower(), Feed.whole_tables, self._hub.read_table)

    async def follow_event(self, event_id: str) -> None:
        await self._follow(event_id.lower(), Feed.whole_events)

    async def _follow(
        self, key: str, run: Callable[[Feed], Awaitable[None]], read: Callable[[str], Awaitable[None]] | None = None
    ) -> None:
        feed, token_came = Feed(self._hub, key, token_of(self._socket), self._send), asyncio.Event()
        async with self._accepted() as tasks:
            running = tasks.create_task(self._run(feed, run, token_came))
            with contextlib.ExitStack() as attending:
                while (text := await self._receive()) is not None:
                    fields = _fields_of(text)
                    if isinstance(token := fields.get("token"), str) and token.isascii():
                        feed.token = token
                        token_came.set()
                        feed.changed.set()
                        # The earlier token goes last, so that showing one twice never makes its seat blink.
                        with attending.pop_all():
                            attending.enter_context(self._hub.presence.attending(Attendee(key, digest(token))))
                    if fields.get("ping") is True:
                        with contextlib.suppress(RefusalError):
                            if read:
                                await read(key)
                            feed.text = ""
                            feed.changed.set()
                    await asyncio.sleep(_PUBLIC_GAP)
            running.cancel()  # Not by raising, which would leave the socket and its table to the collector.

    async def _run(self, feed: Feed, run: Callable[[Feed], Awaitable[None]], token_came: asyncio.Event) -> None:
        may_wait = not feed.token
        while True:
            try:
                await run(feed)
            except RefusalError as refusal:
                if refusal.code is not Code.BAD_TOKEN or not may_wait:
                    await self._socket.close(CLOSE_CODES.get(refusal.code, TRY_AGAIN_LATER), refusal.code)
                    raise WebSocketDisconnect from None
            may_wait = False
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(token_came.wait(), TOKEN_SECONDS)


class _Request(BaseModel):
    """A ping, a subscription to a `topic`, an `action` at a subscription's table, or else the subscription's end."""

    ping: bool = False
    id: int = 0
    topic: Literal["table", "event", "boards", "games"] | None = None
    key: Annotated[str, StringConstraints(to_lower=True, pattern="^[A-Za-z0-9]{0,32}$")] = ""
    token: str = ""
    player: str | None = None
    games: Annotated[dict[str, str], Field(max_length=validation.GAMES_LIMIT)] = {}
    action: dict[str, Any] | None = None


class PageSocket(_Connection):
    """Sends `{"id", "data"}` for a subscription, and `{"id", "refused"}` to end one. The page chooses the ids.

    Each action is answered in turn, with `"acted"`. If that is false, the page asks the public route, which says why.
    """

    def __init__(self, socket: WebSocket, hub: Hub, rates: Rates) -> None:
        super().__init__(socket, hub)
        self._rates = rates
        self._feeds: dict[int, tuple[Feed, asyncio.Task[None]]] = {}

    async def serve(self) -> None:
        async with self._accepted() as tasks:
            ponging = tasks.create_task(self._keep_ponging())
            try:
                while (text := await self._receive()) is not None:
                    with contextlib.suppress(ValidationError):
                        request = _Request.model_validate_json(text)
                        if request.action is not None:
                            await self._send(await self._act(request))
                            continue
                        await self._answer(request, tasks)
                    await asyncio.sleep(_PAGE_GAP)
            finally:
                ponging.cancel()
                while self._feeds:
                    self._feeds.popitem()[1][1].cancel()

    async def _keep_ponging(self) -> None:
        while True:
            await asyncio.sleep(PONG_SECONDS)
            await self._send(_PONG)

    async def _answer(self, request: _Request, tasks: asyncio.TaskGroup) -> None:
        if request.ping:
            return await self._send(_PONG)
        if request.id in self._feeds:
            self._feeds.pop(request.id)[1].cancel()
        if not request.topic:
            return None
        counted: Counted | None = "views" if request.topic in ("event", "boards") else None
        if len(self._feeds) >= SUBSCRIPTIONS_LIMIT or self._rates.exceeded(self._socket.scope, request.key, counted):
            return await self._send(f'{{"id":{request.id},"refused":"too_often"}}')
        feed = Feed(self._hub, request.key, request.token, partial(self._send_data, request))
        self._feeds[request.id] = feed, tasks.create_task(self._run(request, feed))
        return None

    async def _send_data(self, request: _Request, data: str) -> None:
        if request.topic != "games":
            self._rates.note_found(self._socket.scope, request.key)
        await self._send(f'{{"id":{request.id},"data":{data}}}')

    async def _run(self, request: _Request, feed: Feed) -> None:
        is_present = feed.token and request.topic in ("table", "event")
        attending = self._hub.presence.attending(Attendee(feed.key, digest(feed.token)))
        try:
            with attending if is_present else contextlib.nullcontext():
                match request.topic:
                    case "table":
                        await feed.table_changes()
                    case "event":
                        await feed.event_changes(request.player)
                    case "boards":
                        await feed.boards()
                    case _:
                        await feed.changed_games(request.games)
        except RefusalError as refusal:
            del self._feeds[request.id]
            if refusal.code is Code.NO_TABLE:
                self._rates.note_missed(self._socket.scope, feed.key, of_event=request.topic != "table")
            await self._send(f'{{"id":{request.id},"refused":"{refusal.code}"}}')

    async def _act(self, request: _Request) -> str:
        if request.id in self._feeds and (feed := self._feeds[request.id][0]).view:
            with contextlib.suppress(ValidationError, RefusalError, OmbaError):
                body = ACTION.validate_python(request.action)
                table = await self._hub.service.tables.act(
                    feed.key, feed.token, body["version"], validation.action(body)
                )
                change = feed.change_to(await self._hub.view(table, feed.token))
                feed.changed.set()  # A later version may have been sent meanwhile.
                return f'{{"id":{request.id},"data":{change},"acted":true}}'
        return f'{{"id":{request.id},"acted":false}}'


def _fields_of(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
