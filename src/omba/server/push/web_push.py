"""Keys, addresses and posts of the Web Push protocol. Its libraries are slow to import, so `Notifier` puts that off."""

import json
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from fnmatch import fnmatchcase

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException
from yarl import URL

from omba.tables.subscription import Subscription

DEADLINE = 10.0
"""Seconds that a push service may take to answer."""

_KEPT_SECONDS = 7 * 24 * 60 * 60
"""How long a push service keeps a notice for a device that is off."""
_SIGNED_SECONDS = 12 * 60 * 60
"""A service refuses a signature that lasts over a day by its own clock."""
_PLAIN_ADDRESS = re.compile(r"https?://[a-z0-9.-]+(:\d+)?/[!-~]*", re.ASCII)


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


async def post(subscription: Subscription, message: object, key: str, contact: str) -> int | str:
    """The answer's status, or the kind of failure. An error's own words would quote the endpoint."""
    url, vapid = _url(subscription.endpoint), Vapid.from_pem(key.encode())
    vapid.conf["no-strict"] = True  # Otherwise it refuses a contact whose host name has no dot.
    headers = {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_SECONDS), "Urgency": "high"}
    headers |= vapid.sign({"aud": str(url.origin()), "sub": contact, "exp": int(time.time()) + _SIGNED_SECONDS})
    # Pywebpush's own sending would follow redirects, and read an answer of any length.
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(DEADLINE)) as session,
            session.post(url, data=_encrypted(subscription, message), headers=headers, allow_redirects=False) as answer,
        ):
            return answer.status
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error).__name__


def _url(endpoint: str) -> URL:
    if not _PLAIN_ADDRESS.fullmatch(endpoint):
        raise ValueError("Not a plain address")
    return URL(endpoint, encoded=True)


def _encrypted(subscription: Subscription, message: object) -> bytes:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    return bytes(pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"])
