"""The operator's log. It names routes and never paths: a table's id lets anyone join, and a path is untrusted text."""

import logging
import time
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from omba.game.text import plain
from omba.server.rates import client_address

logger = logging.getLogger(__name__)


def start_logging(level: str) -> None:
    """To standard error. Libraries stay at warnings: below that they quote requests, headers and all."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("omba").setLevel(level.upper())


class Formatter(logging.Formatter):
    """Whatever an error quotes, it can't imitate another entry or send control codes to a terminal."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(map(plain, super().format(record).splitlines()))


class RequestLog:
    """One line for each answer, and for each socket that is opened or refused."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, is_logged = time.perf_counter(), scope["type"] == "lifespan"

        async def sending(message: Message) -> None:
            nonlocal is_logged
            if not is_logged:
                is_logged = True
                status = message.get("status", 101 if message["type"] == "websocket.accept" else 403)
                method = scope.get("method", "GET")
                logger.info(
                    "%s %s %s %d %.0f ms",
                    client_address(scope) or "-",
                    method if method in HTTPMethod.__members__ else "-",
                    getattr(scope.get("route"), "path", "-"),
                    status,
                    1000 * (time.perf_counter() - began),
                )
            await send(message)

        await self._app(scope, receive, sending)
