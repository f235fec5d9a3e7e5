"""How often one address may use a route. Each route names its rate with `@rate`."""

import ipaddress
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from cachetools import LRUCache, TTLCache
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from omba.server.api.problems import CLOSE_CODES, problem
from omba.server.guards import refuse
from omba.server.settings import Settings
from omba.tables.refusals import Code

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])
Counted = Literal["tables", "joins", "invitations", "analyses", "views", "downloads"]
Misses = Literal["unknown ids", "unknown events"]
Exemption = Callable[[HTTPConnection], Awaitable[bool]]

_FOUND_KEPT = 50_000


@dataclass(frozen=True, slots=True)
class Rule:
    counted: Counted | None = None
    misses: Misses = "unknown ids"
    unless: Exemption | None = None


RULES: dict[Callable[..., object], Rule] = {}
_UNCOUNTED = Rule()


def rate(
    counted: Counted | None, *, misses: Misses = "unknown ids", unless: Exemption | None = None
) -> Callable[[Endpoint], Endpoint]:
    """Names a route's rate, or None for a route that is cheap or part of play.

    An `id` or a `code` in its path that names nothing also counts, as one of `misses`.
    """

    def name(endpoint: Endpoint) -> Endpoint:
        RULES[endpoint] = Rule(counted, misses, unless)
        return endpoint

    return name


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


def _address(scope: Scope) -> str:
    return _counted_address(client_address(scope))


class Rates:
    """An address that has guessed too many ids can find no new table for a while, but its games go on."""

    def __init__(self, settings: Settings) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._rates = {
            "tables": parse(settings.table_rate),
            "joins": parse(settings.join_rate),
            "invitations": parse(settings.join_rate),
            "unknown ids": parse(settings.unknown_id_rate),
            "unknown events": parse(settings.unknown_id_rate),
            "analyses": parse(settings.analysis_rate),
            "views": parse(settings.view_rate),
            "downloads": parse(settings.download_rate),
        }
        self._found: LRUCache[tuple[str, str], bool] = LRUCache(_FOUND_KEPT)
        self._missed: TTLCache[tuple[str, str, str], bool] = TTLCache(
            _FOUND_KEPT, self._rates["unknown ids"].get_expiry()
        )

    async def admit(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Passes a routed request to `app`, or refuses it, before its body is read."""
        rule = RULES.get(scope["endpoint"], _UNCOUNTED)
        key = (scope["path_params"].get("id") or scope["path_params"].get("code", "")).lower()
        # An exemption may read the table, so the misses come first.
        if not (what := self.exceeded(scope, key, None, rule.misses)):
            counted = None if rule.unless and await rule.unless(HTTPConnection(scope)) else rule.counted
            if not (what := self.exceeded(scope, "", counted)):
                if counted == "tables" or self._is_searching(scope, key):
                    send = self._noting_outcome(send, scope, key, rule.misses)
                return await app(scope, receive, send)
        return await self._refuse(what, _address(scope), scope, receive, send)

    def exceeded(self, scope: Scope, key: str, counted: Counted | None, misses: Misses = "unknown ids") -> str | None:
        """Counts a request for the table or event with that id, if any, and names the rate that refuses it."""
        if self._is_searching(scope, key) and not self._limiter.test(self._rates[misses], misses, _address(scope)):
            return misses
        return counted if counted and not self._limiter.hit(self._rates[counted], counted, _address(scope)) else None

    def note_found(self, scope: Scope, key: str) -> None:
        self._found[_address(scope), key] = True

    def note_missed(self, scope: Scope, key: str, misses: Misses = "unknown ids", *, of_event: bool) -> None:
        """A whole class asks for the same deleted event, which is one guess."""
        if self._is_searching(scope, key) or not key:
            address = _address(scope)
            if not of_event or (address, key, misses) not in self._missed:
                self._missed[address, key, misses] = True
                self._limiter.hit(self._rates[misses], misses, address)

    def _is_searching(self, scope: Scope, key: str) -> bool:
        return bool(key) and not self._found.get((_address(scope), key))

    def _noting_outcome(self, send: Send, scope: Scope, key: str, misses: Misses) -> Send:
        is_found = False

        async def noting(message: Message) -> None:
            nonlocal is_found
            if is_found:
                return await send(message)
            if message.get("status") == 404 or message.get("code") == CLOSE_CODES[Code.NO_TABLE]:
                self.note_missed(scope, key, misses, of_event="/events/" in scope["path"])
            elif message.get("status") in (200, 201) or message["type"] == "websocket.send":
                made = dict(message.get("headers", ())).get(b"content-location", b"").decode().rpartition("/")[2]
                self.note_found(scope, made or key)
                is_found = True
            return await send(message)

        return noting

    async def _refuse(self, what: str, address: str, scope: Scope, receive: Receive, send: Send) -> None:
        limit = self._rates[what]
        wait = max(1, math.ceil(self._limiter.get_window_stats(limit, what, address).reset_time - time.time()))
        detail = f"Too many {what} from this address: the limit is {limit}. Try again in {wait} s."
        await refuse(problem("too_often", detail, headers={"Retry-After": str(wait)}), scope, receive, send)


class RatedRoute(BaseRoute):
    """A route behind one server's rates."""

    def __init__(self, route: BaseRoute, rates: Rates) -> None:
        self._route = route
        self._rates = rates

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, found = self._route.matches(scope)
        return match, found and {**found, "route": self._route}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._rates.admit(self._route.handle, scope, receive, send)
