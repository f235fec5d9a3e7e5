"""Checks that come before any route: where a request is from, and how large it is."""

import asyncio
import html
import ipaddress
import socket
from functools import cache, lru_cache
from urllib.parse import urlsplit

from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from omba.server.api.problems import problem
from omba.server.settings import Settings

BODY_LIMIT = 1_000_000
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain")
_WRONG_NAME_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>Omba doesn't know this name</title>
<body style="max-width: 36rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui; overflow-wrap: anywhere">
<h1 style="font-size: 1.5rem">Omba doesn't know the name {host}</h1>
<p>If you came to play, ask whoever runs this server for its address.
<p>If you run this server and the name is yours, set this variable to the address that players open, and restart Omba:
<p><code>OMBA_PUBLIC_URL=https://{host}/</code>
<p>With Docker Compose, set <code>OMBA_DOMAIN</code> in the file <code>.env</code> instead,
and run <code>docker compose up -d</code>.
</html>
"""


async def refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    """A socket is refused by failing its handshake, which gives 403."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await response(scope, receive, send)


class SameSite:
    """Keeps out other sites' pages, and names that someone else has pointed at this machine."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, settings.host.lower()}
        self._names.update(machine.partition(".")[0] + domain for domain in _HOME_DOMAINS)
        self._public_origin = None
        if settings.public_url:
            public = urlsplit(str(settings.public_url))
            self._names.add(public.hostname or "localhost")
            self._public_origin = f"{public.scheme}://{public.netloc}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (refusal := await self._refusal(scope["path"], dict(scope["headers"]))):
            await refuse(refusal, scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _refusal(self, path: str, headers: dict[bytes, bytes]) -> Response | None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = _name_in(host)
        if name is not None and name not in self._names and name != await asyncio.to_thread(_full_machine_name):
            if b"text/html" in headers.get(b"accept", b"") and "/api/" not in path:
                return HTMLResponse(_WRONG_NAME_PAGE.format(host=html.escape(host)), 403)
            return problem("foreign_host", "This server doesn't go by that name. Its operator can set OMBA_PUBLIC_URL.")
        if origin := headers.get(b"origin"):
            foreign = origin.decode("latin-1").lower() not in (f"http://{host}", f"https://{host}", self._public_origin)
        else:
            # An image or a script on another site sends no Origin. Following a link from there is fine.
            foreign = headers.get(b"sec-fetch-site") == b"cross-site" and headers.get(b"sec-fetch-mode") != b"navigate"
        return problem("foreign_origin", "Another site's page can't use this server.") if foreign else None


@lru_cache(maxsize=64)
def _name_in(host: str) -> str | None:
    """The name in a Host header, or None for an IP address, which nobody else can point here."""
    name = host
    try:
        name = urlsplit(f"//{host}").hostname or ""
        ipaddress.ip_address(name)
    except ValueError:
        return name.removesuffix(".")
    return None


@cache
def _full_machine_name() -> str:
    """Asked for only when no other name fits, since the answer can take seconds."""
    return socket.getfqdn().lower()


class BodyLimit:
    """Refuses a body by its declared length or, if it declares none, as soon as too much has come."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"]) if scope["type"] == "http" else {}
        size = int(headers.get(b"content-length", 0))
        if b"transfer-encoding" in headers:
            size, receive = await _read_ahead(receive)
        if size > BODY_LIMIT:
            await problem("too_large", "A request's body may be 1 MB at most.")(scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _read_ahead(receive: Receive) -> tuple[int, Receive]:
    """The body's size, as far as the limit, and a way to receive it all the same."""
    body = bytearray()
    message: Message = {"more_body": True}
    while message.get("more_body") and len(body) <= BODY_LIMIT:
        message = await receive()
        body += message.get("body", b"")
    return len(body), replaying({**message, "body": bytes(body)}, receive)


def replaying(message: Message, receive: Receive) -> Receive:
    """A way to receive a message that has been taken already, and then the rest."""
    unread = [message]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
