"""How often one address may make tables and events, invite to them, join them, try unknown ids, and get analyses."""

import ipaddress
import math
import re
import time
from contextlib import suppress
from functools import lru_cache

from cachetools import LRUCache
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from omba.server.api.live import NO_TABLE
from omba.server.api.problems import problem
from omba.server.api.services import services
from omba.server.guards import refuse
from omba.server.settings import Settings
from omba.tables.refusals import RefusalError

_TABLE_PATH = re.compile(
    r"/api(?:/page)?/(?:tables|events|codes)(?:/(?P<id>[^/]+)(?:/(?P<part>[\w.]+)(?:/[^/]+/token)?)?)?$"
)
_PAGE_ROUTES = {
    **dict.fromkeys(("invite", "wifi", "qr"), "invitations"),
    **dict.fromkeys(("analysis", "hint", "verdict", "puzzle", "record", "saved", "review", "merit"), "analyses"),
    **dict.fromkeys(("mistake", "fresh"), "analyses"),
    **dict.fromkeys(("assess", "progress"), "analyses"),
}
_FOUND_KEPT = 50_000


def client_address(scope: Scope) -> str:
    """Empty if it is no IP address, as when a proxy passes on whatever it was sent."""
    return _checked_address(scope["client"][0]) if scope.get("client") else ""


@lru_cache(maxsize=4096)
def _checked_address(text: str) -> str:
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return ""
    return str(getattr(address, "ipv4_mapped", None) or address)


@lru_cache(maxsize=4096)
def _counted_address(address: str) -> str:
    """On IPv6 a household has a whole network, and may use a new address for each request."""
    return str(ipaddress.ip_network(f"{address}/64", strict=False)) if ":" in address else address


class Rates:
    """An address that has guessed too many ids can find no new table for a while, but its games go on."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._rates = {
            "tables": parse(settings.table_rate),
            "joins": parse(settings.join_rate),
            "invitations": parse(settings.join_rate),
            "unknown ids": parse(settings.unknown_id_rate),
            "unknown events": parse(settings.unknown_id_rate),
            "analyses": parse(settings.analysis_rate),
        }
        self._found: LRUCache[tuple[str, str], bool] = LRUCache(_FOUND_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        address = _counted_address(client_address(scope))
        counted = _PAGE_ROUTES.get(path.rpartition("/api/page/")[2])
        if counted and not self._limiter.hit(self._rates[counted], counted, address):
            return await self._refuse(counted, address, scope, receive, send)
        if match := _TABLE_PATH.search(path):
            table_id = (match["id"] or "").lower()
            searching = bool(table_id) and not self._found.get((address, table_id))
            counted = _counted_as(table_id, match["part"]) if scope.get("method") == "POST" else None
            # A class's tablets all ask after its deleted events, which must not keep the next class from joining.
            misses = "unknown events" if match["part"] == "me" and "/events/" in match[0] else "unknown ids"
            if searching and not self._limiter.test(self._rates[misses], misses, address):
                return await self._refuse(misses, address, scope, receive, send)
            if counted and match["part"] == "rematch" and await _is_of_an_event(scope, table_id):
                counted = None
            if counted and not self._limiter.hit(self._rates[counted], counted, address):
                return await self._refuse(counted, address, scope, receive, send)
            if searching or counted:
                send = self._noting_outcome(send, address, table_id, misses)
        return await self._app(scope, receive, send)

    def _noting_outcome(self, send: Send, address: str, table_id: str, misses: str) -> Send:
        is_found = False

        async def noting(message: Message) -> None:
            nonlocal is_found
            if is_found:
                return await send(message)
            if message.get("status") == 404 or message.get("code") == NO_TABLE:
                self._limiter.hit(self._rates[misses], misses, address)
            elif message.get("status") in (200, 201) or message["type"] == "websocket.send":
                made = dict(message.get("headers", ())).get(b"content-location", b"").decode().rpartition("/")[2]
                self._found[address, made or table_id] = is_found = True
            return await send(message)

        return noting

    async def _refuse(self, what: str, address: str, scope: Scope, receive: Receive, send: Send) -> None:
        rate = self._rates[what]
        wait = max(1, math.ceil(self._limiter.get_window_stats(rate, what, address).reset_time - time.time()))
        detail = f"Too many {what} from this address: the limit is {rate}. Try again in {wait} s."
        await refuse(problem("too_often", detail, headers={"Retry-After": str(wait)}), scope, receive, send)


async def _is_of_an_event(scope: Scope, table_id: str) -> bool:
    """Such a table's rematch makes nothing, and a whole class asks for it at once."""
    with suppress(RefusalError):
        return (await services(HTTPConnection(scope)).play.tables.get(table_id)).fixture is not None
    return False


def _counted_as(table_id: str, part: str | None) -> str | None:
    if not table_id or part == "rematch":
        return "tables"
    return "joins" if part in ("seats", "players") else None
