"""Starting the server on this computer: on which port, and whether it is running already."""

import contextlib
import errno
import http.client
import json
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from omba.folders import data_folder
from omba.game import OmbaError
from omba.server.hosting.runner import listen
from omba.server.inviting.networks import is_loopback, page_url, private_addresses
from omba.server.inviting.wifi import Wifi
from omba.server.settings import Settings
from omba.storage.database import database_url, fingerprint, sqlite_file

DEFAULT_PORT = 6622
"""OMBA on a telephone's keys."""

_LAST_PORT = 65535
_PORTS_TRIED = 10
_STARTING_SECONDS = 20
"""Omba holds its port before it answers, and a slow laptop's owner may start it again meanwhile."""
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_TAKEN = {errno.EADDRINUSE, errno.EACCES} if sys.platform == "win32" else {errno.EADDRINUSE}
"""Windows denies access to a port that a program holds exclusively, or that Hyper-V has reserved."""


def usual_port(settings: Settings) -> int:
    """The port last used for these games. A browser's seats belong to the address, so it is worth keeping to."""
    file = _port_file(settings)
    with contextlib.suppress(OSError, ValueError):
        if 0 < (port := int(file.read_text(encoding="ascii"))) <= _LAST_PORT:
            return port
    return DEFAULT_PORT


def remember_port(settings: Settings, port: int) -> None:
    file = _port_file(settings)
    # Failing to note the port is no reason not to serve.
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{port}\n", encoding="ascii")


def wifi_for(settings: Settings, addresses: Callable[[], list[str]] = private_addresses) -> Wifi | None:
    """The Wi-Fi switch, unless the server has been set up for others in some other way."""
    if settings.public_url or settings.trusted_proxies or settings.workers > 1 or not is_loopback(settings.host):
        return None
    return Wifi(_port_file(settings).with_suffix(".wifi"), addresses)


def listen_if_free(host: str, port: int) -> socket.socket | None:
    try:
        if port and sys.platform != "linux":
            _try_overlapping_address(host, port)
        return listen(host, port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in _TAKEN:
            return None
        raise OmbaError(f"Can't listen on {host!r}, port {port}: {error}. Choose another --host or --port.") from error


def listen_after(host: str, taken: int) -> socket.socket:
    """On one of the next ports, or else on any."""
    for port in range(taken + 1, min(taken + _PORTS_TRIED, _LAST_PORT + 1)):
        if listener := listen_if_free(host, port):
            return listener
    return listen(host, 0)


def is_serving(settings: Settings, port: int) -> bool:
    """Whether what holds the port is Omba, with the same games."""
    instance = fingerprint(database_url(settings.database))
    connection = http.client.HTTPConnection(_reachable(settings.host), port, timeout=_STARTING_SECONDS)
    with contextlib.closing(connection), contextlib.suppress(OSError, http.client.HTTPException, ValueError):
        connection.request("GET", "/api/health")
        health = json.loads(connection.getresponse().read(1000))
        return isinstance(health, dict) and health.get("instance") == instance
    return False


def address(host: str, port: int) -> str:
    """What to type into a browser on this computer."""
    return page_url(_reachable(host), port)


def _try_overlapping_address(host: str, port: int) -> None:
    """Windows and macOS let 127.0.0.1 listen beside 0.0.0.0, where it takes the other server's visitors.

    They do refuse the very same address twice. Binding without listening causes no firewall prompt.
    """
    family, *_ = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    with socket.socket(family) as probe:
        if sys.platform != "win32":
            # Otherwise the last run's closed connections would count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        probe.bind((_EVERY_ADDRESS.get(host, ""), port))


def _reachable(host: str) -> str:
    return _EVERY_ADDRESS.get(host, host)


def _port_file(settings: Settings) -> Path:
    """Each database has its own, so that a second server never moves the first."""
    file = sqlite_file(database_url(settings.database))
    return Path(f"{file}.port") if file else data_folder() / "port"
