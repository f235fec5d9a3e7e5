"""Routes whose work may take long, and changes nothing that is stored."""

import asyncio
import contextlib

from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from omba.server.guards import replaying

HEARTBEAT_SECONDS = 2.0
UNBUFFERED = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}

_HEARTBEAT = "Omba-Heartbeat"
_EARLY_HEADERS = [(name.lower().encode(), value.encode()) for name, value in {**UNBUFFERED, _HEARTBEAT: "1"}.items()]


class LongRoute(APIRoute):
    """Stops its work when the reader goes, and sends heartbeats to a reader that asks for them."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with contextlib.suppress(ClientDisconnect):
            body = {"type": "http.request", "body": await request.body()}
            answer = _Answer(send)
            work = asyncio.create_task(super().handle(scope, replaying(body, asyncio.Future), answer.send))
            gone = asyncio.ensure_future(receive())
            pause = HEARTBEAT_SECONDS if _HEARTBEAT in request.headers else None
            try:
                while not (await asyncio.wait([work, gone], timeout=pause, return_when=asyncio.FIRST_COMPLETED))[0]:
                    await answer.beat()
            finally:
                work.cancel()
                gone.cancel()
            await asyncio.wait([work])
            if not work.cancelled():
                work.result()


class _Answer:
    """With the first heartbeat it begins as 200, with the header Omba-Heartbeat.

    Its body is then a line break for each heartbeat, the three digits of the real status, and the real body.
    """

    def __init__(self, send: Send) -> None:
        self._send = send
        self._is_beating = False
        self._is_known = False

    async def beat(self) -> None:
        if self._is_known:
            return
        if not self._is_beating:
            self._is_beating = True
            await self._send({"type": "http.response.start", "status": 200, "headers": _EARLY_HEADERS})
        if not self._is_known:
            await self._write(b"\n")

    async def send(self, message: Message) -> None:
        self._is_known = True
        if self._is_beating and message["type"] == "http.response.start":
            await self._write(b"%d" % message["status"])
        else:
            await self._send(message)

    async def _write(self, body: bytes) -> None:
        await self._send({"type": "http.response.body", "body": body, "more_body": True})
