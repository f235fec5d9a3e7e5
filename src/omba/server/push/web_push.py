"""Keys, addresses and posts of the Web Push protocol. Its libraries are slow to import, so `Notifier` puts that off."""

import json
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from fnmatch import fnmatchcase
from http import HTTPStatus

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException
from yarl import URL

from omba.tables.subscription import Subscription

Outcome = int | type[Exception]
"""An answer's status, or the kind of failure. An error's own words would quote the endpoint."""

DEADLINE = 10.0
"""Seconds that a push service may take to answer."""

_KEPT_SECONDS = 7 * 24 * 60 * 60
"""How long a push service keeps a notice for a device that is off."""
_SIGNED_SECONDS = 12 * 60 * 60
"""A service refuses a signature that lasts over a day by its own clock."""
_PLAIN_ADDRESS = re.compile(r"https?://[a-z0-9.-]+(:\d+)?/[!-~]*", re.ASCII)
_PUBLIC_NAME = re.compile(
    r"([a-z0-9-]+\.)+(?!(arpa|example|home|internal|invalid|lan|local|localdomain|localhost|test)$)[a-z][a-z0-9-]+"
)
_UNSENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


def new_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def public_key(key: str) -> str:
    """As a browser takes it."""
    point = Vapid.from_pem(key.encode()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def service_of(endpoint: str, services: Sequence[str]) -> str | None:
    """Which of those origins the endpoint is at, as read by the parser that `post` uses."""
    try:
        origin = str(_url(endpoint).origin())
    except ValueError:
        return None
    return next((service for service in services if fnmatchcase(origin, service)), None)


def has_usable_keys(subscription: Subscription) -> bool:
    try:
        return bool(_encrypted(subscription, {}))
    except (ValueError, WebPushException):
        return False


def contact_for(host: str | None) -> str:
    """Apple refuses a contact that has no name on the internet. The reserved one stands for nobody."""
    return f"https://{host if host and _PUBLIC_NAME.fullmatch(host) else 'example.org'}"


def may_repeat(outcome: Outcome) -> bool:
    """Whether the service lacks the notice, and may take it later. After silence the player may have it already."""
    if isinstance(outcome, int):
        return outcome == HTTPStatus.TOO_MANY_REQUESTS or outcome >= HTTPStatus.INTERNAL_SERVER_ERROR
    return issubclass(outcome, _UNSENT)


async def post(subscription: Subscription, message: object, key: str, contact: str) -> Outcome:
    url, vapid = _url(subscription.endpoint), Vapid.from_pem(key.encode())
    # With a topic, a device that was off gets only the latest notice.
    headers = {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_SECONDS), "Urgency": "high", "Topic": "turn"}
    headers |= vapid.sign({"aud": str(url.origin()), "sub": contact, "exp": int(time.time()) + _SIGNED_SECONDS})
    # Pywebpush's own sending would follow redirects, and read an answer of any length.
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(DEADLINE, connect=DEADLINE / 2)) as session,
            session.post(url, data=_encrypted(subscription, message), headers=headers, allow_redirects=False) as answer,
        ):
            return answer.status
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error)


def _url(endpoint: str) -> URL:
    if not _PLAIN_ADDRESS.fullmatch(endpoint):
        raise ValueError("Not a plain address")
    return URL(endpoint, encoded=True)


def _encrypted(subscription: Subscription, message: object) -> bytes:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    return bytes(pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"])
