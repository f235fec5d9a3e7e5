"""Running the application on a socket."""

import socket
import sys

import uvicorn

from omba.server.app import create_app
from omba.server.live import SEND_PATIENCE
from omba.server.settings import Settings
from omba.tables.chance import Die, fair_die

_SOCKET_MESSAGE_LIMIT = 4096


def create_server(settings: Settings, die: Die = fair_die) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(settings, die),
        lifespan="on",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
        ws_max_size=_SOCKET_MESSAGE_LIMIT,
        # Compression would cost every socket its own memory, and every message its own encoding.
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Connections queue on it until the server runs."""
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.create_server(address, family=family)
    # asyncio leaves this off for a socket that it didn't make, and small answers then wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing a connection waits for its unsent data, which a peer that has stopped reading never takes.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(3 * SEND_PATIENCE * 1000))
    return listener
