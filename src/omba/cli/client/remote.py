"""An Omba server, as a client that keeps trying sees it."""

import contextlib
import json
import logging
import re
import ssl
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

import truststore
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, reconnect

from omba.cli.terminal import explain, tell
from omba.game import OmbaError
from omba.game.text import excerpt
from omba.tables.tokens import is_id

Json = dict[str, Any]

_LINK = re.compile(
    r"(?P<root>(?-i:https?)://[^/?#\s]+[^?#\s]*?)(?:/|/index\.html)?(?:\?[^#]*)?"
    r"#/(?P<kind>table|event)/(?P<id>[a-z\d]+)(?:/(?:screen|(?P<token>[\w-]+)))?"
    r"/?(?:\?\S*|[.,;!)>]*)",  # Punctuation that may follow a link pasted from a chat.
    re.IGNORECASE | re.ASCII,
)
_QUIET_SECONDS = 20
_FIRST_PAUSE, _LONGEST_PAUSE, _LONGEST_WAIT = 0.25, 5, 3600
_LARGEST = 2**24
_SOCKET_FAILURES = OSError, ValueError, WebSocketException

# A failed socket is opened again, so the library needn't print why it failed.
logging.getLogger("websockets.client").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Invitation:
    root: str
    kind: str
    id: str
    token: str | None

    @classmethod
    def read(cls, link: str) -> "Invitation":
        if found := _LINK.fullmatch(link.strip()):
            return cls(found["root"], found["kind"].lower(), found["id"].lower(), found["token"])
        if is_id(code := "".join(link.lower().split())):
            root = _own_server()
            return cls(root, Remote(root).ask(f"page/codes/{code}").get("kind", ""), code, None)
        raise OmbaError(
            f"'{excerpt(link)}' is no invitation. Give the whole link in quotes, as in 'https://HOST/#/table/CODE'."
        )


def _own_server() -> str:
    """A code names no server, so it means the one that `omba serve` runs on this computer."""
    from omba.server.hosting import startup
    from omba.server.settings import read_settings

    settings = read_settings()
    return startup.address(settings.host, settings.port or startup.usual_port(settings)).rstrip("/")


class RefusedError(OmbaError):
    """With the `code` of the server's problem."""


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        """A token goes to no other address than the link's."""


class _SocketWithoutRedirects(reconnect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc


class Remote:
    def __init__(self, root: str) -> None:
        self._root = root
        self._tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # python.org's Python on a Mac has no certificates.
        self._opener = build_opener(_NoRedirects, HTTPSHandler(context=self._tls))
        self._has_answered = False
        self._version = 0  # Of the latest answer. It falls if the server was restored from a backup.
        self.token = ""

    def ask(self, path: str, body: Json | None = None) -> Json:
        """Waits out a rate or a busy server, and a lost one too if it has answered before. Repeats must be safe."""
        pause = _FIRST_PAUSE
        while True:
            try:
                return self.ask_once(path, body)
            except RefusedError as refusal:
                if not isinstance(wait := refusal.facts.get("wait"), int):
                    raise
                tell(f"Waiting {wait} s, as the server asks. {refusal}")
                time.sleep(wait)
            except (OSError, HTTPException) as error:
                cause = explain(getattr(error, "reason", error)).rstrip(".")
                if not self._has_answered:
                    raise OmbaError(f"No Omba server answers at {self._root}: {cause}.") from None
                if pause == _FIRST_PAUSE:
                    tell(f"The server can't be reached: {cause}. Trying again.")
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)

    def ask_once(self, path: str, body: Json | None = None, seconds: float = _QUIET_SECONDS) -> Json:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}", "User-Agent": "omba"}
        try:
            request = Request(f"{self._root}/api/{path}", None if body is None else json.dumps(body).encode(), headers)
            with self._opener.open(request, timeout=seconds) as response:
                answer = _object(response.read(_LARGEST))
        except HTTPError as error:
            with error:
                raise _refusal(error) from None
        except ValueError as error:
            raise HTTPException(str(error)) from None
        self._has_answered, self._version = True, answer.get("version", self._version)
        return answer

    def watch(self, path: str) -> Generator[Json, None, None]:
        """A table or an event, now and after changes that no answer has overtaken. A failed socket is opened again."""
        while True:
            # A socket can't say why it is refused, or for how long.
            yield self.ask(path)
            with contextlib.suppress(*_SOCKET_FAILURES), self._socket(path) as socket:
                yield from (heard for heard in map(_object, socket) if heard["version"] >= self._version)
            time.sleep(1)

    @contextlib.contextmanager
    def attending(self, path: str) -> Iterator[None]:
        """Keeps a socket open there, so that the token stays present while other sockets come and go."""
        gone = threading.Event()

        def attend() -> None:
            while not gone.is_set():
                with contextlib.suppress(*_SOCKET_FAILURES), self._socket(path) as socket:
                    while not gone.is_set():
                        with contextlib.suppress(TimeoutError):
                            socket.recv(timeout=1, decode=False)
                gone.wait(1)

        threading.Thread(target=attend, daemon=True).start()
        try:
            yield
        finally:
            gone.set()

    @contextlib.contextmanager
    def _socket(self, path: str) -> Iterator[ClientConnection]:
        with _SocketWithoutRedirects(
            f"ws{self._root[4:]}/api/{path}/live",
            ssl=self._tls if self._root.startswith("https") else None,
            max_size=_LARGEST,
            max_queue=None,
            ping_interval=_QUIET_SECONDS,
            close_timeout=1,
        ) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket


def _object(text: str | bytes) -> Json:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), dict):
            return found
    raise ValueError("it sent something other than Omba's JSON")


def _refusal(error: HTTPError) -> Exception:
    """An answer that is no problem of Omba's comes from a proxy, while the server is away."""
    wait = error.headers.get("Retry-After", "")
    facts: dict[str, str | int] = (
        {"wait": min(max(int(wait), 1), _LONGEST_WAIT)} if re.fullmatch("[0-9]{1,9}", wait) else {}
    )
    with contextlib.suppress(ValueError, KeyError):
        problem = _object(error.read(_LARGEST))
        if facts or error.code < 500:
            return RefusedError(str(problem["detail"]), str(problem["code"]), facts)
    return RefusedError("", "busy", facts) if facts else HTTPException(f"status {error.code}")
