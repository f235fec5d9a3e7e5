"""The token of a socket. A browser can send it no header, so the token may come in a message."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import HTTPConnection

from omba.tables.refusals import Code, RefusalError

T = TypeVar("T")

TOKEN_SECONDS = 3.0
"""How long a socket that needs a token may take to show one."""


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class SocketToken:
    def __init__(self, socket: HTTPConnection) -> None:
        self.text = token_of(socket)
        self._shown = asyncio.Event()

    def show(self, token: str) -> None:
        self.text = token
        self._shown.set()

    async def use(self, ask: Callable[[str], Awaitable[T]]) -> T:
        """Asks with the token. If one is needed and none had come, asks again when it has."""
        token = self.text
        try:
            return await ask(token)
        except RefusalError as refusal:
            if token or refusal.code is not Code.BAD_TOKEN:
                raise
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._shown.wait(), TOKEN_SECONDS)
        return await ask(self.text)
