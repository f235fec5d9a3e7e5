"""A short way to the page's action and socket, which are most of a busy server's requests."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field, TypeAdapter
from starlette.requests import Request
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from omba.app import requests
from omba.game import OmbaError
from omba.server.api import page_routes
from omba.server.api.problems import refusal_response
from omba.server.guards import replaying
from omba.server.rates import Rates
from omba.tables.refusals import RefusalError

_PATH = re.compile(r"/api/page/tables/(\w+)/actions")
_SOCKET_PATH = re.compile(r"/api/page/tables/(\w+)/live")
_JSON = (b"content-type", b"application/json")


class Shortcut:
    """Calls a route's function without FastAPI's routing and parsing, which cost a quarter of an action.

    An action that isn't well formed goes the long way, and so is refused in the usual words.
    """

    def __init__(self, app: ASGIApp, rates: Rates) -> None:
        self._app = app
        self._rates = rates
        self._action: TypeAdapter[requests.Action] = TypeAdapter(
            Annotated[requests.Action, Field(discriminator="action")]
        )
        self._routes = {it.endpoint: it for it in page_routes.router.routes if isinstance(it, Route | WebSocketRoute)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (found := _SOCKET_PATH.fullmatch(scope["path"])):
            return await self._rates.admit(
                _follow, self._routed(scope, page_routes.live_changes, found[1]), receive, send
            )
        match = scope.get("method") == "POST" and _JSON in scope["headers"] and _PATH.fullmatch(scope["path"])
        if not match:
            return await self._app(scope, receive, send)
        first = await receive()
        if (action := self._read(first)) is None:
            return await self._app(scope, replaying(first, receive), send)
        routed = self._routed(scope, page_routes.act_briefly, match[1])
        return await self._rates.admit(partial(_act, action), routed, receive, send)

    def _routed(self, scope: Scope, endpoint: Callable[..., object], table_id: str) -> Scope:
        """Adds what the router would, for the rates and the log."""
        scope.update(route=self._routes[endpoint], endpoint=endpoint, path_params={"id": table_id})
        return scope

    def _read(self, message: Message) -> requests.Action | None:
        try:
            return (
                None if message.get("more_body") else self._action.validate_python(json.loads(message.get("body", b"")))
            )
        except (ValueError, RecursionError):
            return None


async def _follow(scope: Scope, receive: Receive, send: Send) -> None:
    await page_routes.live_changes(WebSocket(scope, receive, send), scope["path_params"]["id"])


async def _act(action: requests.Action, scope: Scope, receive: Receive, send: Send) -> None:
    try:
        response = await page_routes.act_briefly(Request(scope), scope["path_params"]["id"], action)
    except (RefusalError, OmbaError) as error:
        response = refusal_response(error)
    await response(scope, receive, send)
