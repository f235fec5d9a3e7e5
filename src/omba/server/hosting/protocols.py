"""Uvicorn's protocols, without the reference cycles that would keep each closed socket until a full collection."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class HttpProtocol(HttpToolsProtocol):
    def handle_websocket_upgrade(self) -> None:
        """The parser holds this protocol's methods. Uvicorn drops it when a connection ends, but not on an upgrade."""
        super().handle_websocket_upgrade()
        del self.parser


class WebSocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        """The parser is a generator that never ends. Its frame holds the connection, as does an error's traceback."""
        super().connection_lost(exc)
        self.conn.parser.close()
        self.conn.parser_exc = None
