"""Running the application on a socket."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Sequence

import uvicorn

from omba.server.api.sockets import SEND_PATIENCE
from omba.server.app import create_app
from omba.server.hosting import windows
from omba.server.hosting.protocols import HttpProtocol, WebSocketProtocol
from omba.server.inviting.wifi import Wifi
from omba.server.push.notifier import PUSH_SERVICES
from omba.server.settings import Settings
from omba.tables.dice import Die, fair_die

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
STOPPING_SECONDS = 5
"""How long requests under way may take to finish."""

_SOCKET_MESSAGE_LIMIT = 4096
_OPEN_FILES = 10_000
_SWITCH_SECONDS = 0.001
_GC_THRESHOLDS = (700, 2, 20_000)
"""Young collections are frequent, so that each is short. A full one walks every table and socket, so it is rare."""

logger = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Long work ends quietly when its connection closes. Uvicorn would cancel it, and log a traceback for each."""
        asyncio.get_running_loop().call_later(STOPPING_SECONDS, self._disconnect)
        await super().shutdown(sockets)

    def _disconnect(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def create_server(
    settings: Settings, die: Die = fair_die, wifi: Wifi | None = None, push_services: Sequence[str] = PUSH_SERVICES
) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(settings, die, wifi, push_services),
        loop="omba.server.hosting.windows:event_loop" if sys.platform == "win32" else "auto",
        http=HttpProtocol,
        ws=WebSocketProtocol,
        lifespan="on",
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=STOPPING_SECONDS + 1,
        ws_max_size=_SOCKET_MESSAGE_LIMIT,
        # Compression would cost every socket its own memory, and every message its own encoding.
        ws_per_message_deflate=False,
    )
    server = _Server(config)
    if wifi:
        wifi.attach(server, listen)
    return server


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Give this whole process to the server, until it is told to stop."""
    _allow_many_sockets()
    if sys.platform == "win32":
        windows.ignore_clicks()
    gc.freeze()  # The modules are never garbage.
    gc.set_threshold(*_GC_THRESHOLDS)
    # While a thread pairs an event, a request waits this long for the interpreter at each of its many system calls.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Once it has stopped, Uvicorn raises the signal again, and Python's own handlers would make that a failure.
    for number in STOP_SIGNALS:
        signal.signal(number, server.handle_exit)
    threading.Thread(target=_stop_at_last, args=[server], daemon=True).start()
    logger.info("Serving on port %d.", listener.getsockname()[1])
    server.run([listener])
    logger.info("Stopped.")


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, on IPv4 if the host has both. Connections queue on it until the server runs."""
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    listener = socket.create_server(address, family=family)
    # asyncio leaves this off for a socket that it didn't make, and small answers then wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing a connection waits for its unsent data, which a peer that has stopped reading never takes.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(3 * SEND_PATIENCE * 1000))
    return listener


def _stop_at_last(server: uvicorn.Server) -> None:
    """A thread that waits for a frozen database can't be interrupted, and would hold up the stop for ever."""
    while not server.should_exit:
        time.sleep(0.5)
    time.sleep(2 * STOPPING_SECONDS)
    logger.error("Stopping took too long, and was cut short. Every action that was answered is stored.")
    os._exit(1)


def _allow_many_sockets() -> None:
    """A process starts with room for as few as 256 open files, and may raise that itself."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
