"""What keeps a server on Windows serving.

Python's own event loop closes a listener for good when one accept fails, as when a phone leaves the Wi-Fi while it
connects (python/cpython#93821). Its other loop has no such fault, but ends at 512 sockets.
"""

import asyncio
import atexit
import ctypes
import socket
import sys
from typing import Any

_PAUSE_SECONDS = 0.05
_STANDARD_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = -10, 0x40, 0x80

if sys.platform == "win32":

    def ignore_clicks() -> None:
        """A click in a console window starts a selection, and the next line of the log would wait for its end."""
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = kernel.GetStdHandle(_STANDARD_INPUT)
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
            atexit.register(kernel.SetConsoleMode, console, mode.value)

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_at_last(listener))

        async def _accept_at_last(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                await asyncio.sleep(_PAUSE_SECONDS)

    def event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
