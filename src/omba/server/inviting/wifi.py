"""The switch that lets phones on the Wi-Fi join: more listeners on the server's port, opened and closed as it runs."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator, Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import uvicorn

CHECK_SECONDS = 3.0
"""How often an open switch looks whether the computer has changed networks."""

Listen = Callable[[str, int], socket.socket]

logger = logging.getLogger(__name__)


class Wifi:
    """It is on while the file `note` exists. `addresses` gives the network's, best first, as they are now."""

    def __init__(self, note: Path, addresses: Callable[[], list[str]]) -> None:
        self.on = note.exists()
        self._note = note
        self._addresses = addresses
        self._listeners: dict[str, asyncio.Server] = {}
        self._changing = asyncio.Lock()

    def attach(self, server: uvicorn.Server, listen: Listen) -> None:
        self._server = server
        self._listen = listen

    @cached_property
    def home(self) -> tuple[str, int]:
        """Where the server itself listens."""
        host, port, *_ = self._server.servers[0].sockets[0].getsockname()
        return host, port

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        following = asyncio.create_task(self._follow_network())
        try:
            yield
        finally:
            following.cancel()
            await asyncio.wait([following])

    async def switch(self, on: bool) -> list[str]:
        """The addresses that are open now. With none to open, a switch that was off stays off."""
        async with self._changing:
            opened = await self._listen_as(on)
            if opened or not on:
                self.on = on
                self._remember()
            return opened

    async def refresh(self) -> list[str]:
        """Catch up with the network, and give the addresses that are open, best first."""
        async with self._changing:
            return await self._listen_as(self.on)

    async def _follow_network(self) -> None:
        while not self._server.started:  # noqa: ASYNC110 - Uvicorn has no event for it.
            await asyncio.sleep(0.01)
        while True:
            await self.refresh()
            await asyncio.sleep(CHECK_SECONDS)

    async def _listen_as(self, on: bool) -> list[str]:
        wanted = await self._current_addresses() if on else []
        for address in self._listeners.keys() - wanted:
            await self._close(address)
        for address in wanted:
            if address not in self._listeners and not self._server.should_exit:
                # An address may have just gone, or another program may have the port there. The next check retries.
                with contextlib.suppress(OSError):
                    await self._open(address)
        return [address for address in wanted if address in self._listeners]

    async def _current_addresses(self) -> list[str]:
        try:
            return await asyncio.to_thread(self._addresses)
        except OSError:
            return list(self._listeners)

    async def _open(self, address: str) -> None:
        listener = await asyncio.get_running_loop().create_server(
            self._connection, sock=self._listen(address, self.home[1]), backlog=self._server.config.backlog
        )
        self._listeners[address] = listener
        # Uvicorn closes what is on this list when it stops.
        self._server.servers.append(listener)

    async def _close(self, address: str) -> None:
        listener = self._listeners.pop(address)
        listener.close()
        if not self._server.should_exit:
            self._server.servers.remove(listener)
        # A connection that was accepted just now takes a few turns of the loop to be listed.
        await asyncio.sleep(0.01)
        for connection in list(self._server.server_state.connections):
            transport = getattr(connection, "transport", None)
            if transport and (transport.get_extra_info("sockname") or [None])[0] == address:
                transport.abort()

    def _connection(self) -> asyncio.Protocol:
        server = self._server
        protocol: Any = server.config.http_protocol_class
        made: asyncio.Protocol = protocol(server.config, server.server_state, server.lifespan.state)
        return made

    def _remember(self) -> None:
        try:
            if self.on:
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._note.touch()
            else:
                self._note.unlink(missing_ok=True)
        except OSError as error:
            logger.warning("The Wi-Fi switch will be as it was before at the next start: %s", error)
