"""Tracking every process that this one starts, at any depth, and ending them."""

import contextlib
import ctypes
import os
import signal
import sys
from typing import NoReturn

import psutil

_SET_CHILD_SUBREAPER = 36
_ROUNDS = 20


class Descendants:
    """Make it before starting any. Then one whose parent has gone still belongs here, on Linux and Windows."""

    def __init__(self) -> None:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        if sys.platform == "win32":
            kernel = ctypes.windll.kernel32
            kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            kernel.AssignProcessToJobObject(self._job, ctypes.c_void_p(kernel.GetCurrentProcess()))

    def end(self, group: int) -> None:
        found = psutil.Process().children(recursive=True)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(group, signal.SIGKILL)
        # One may start another while they are being ended.
        for _ in range(_ROUNDS):
            if not found:
                return
            for process in found:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(found, timeout=0.1)
            found = psutil.Process().children(recursive=True)

    def leave(self) -> NoReturn:
        """End this process, without waiting for threads that are reading."""
        if sys.platform == "win32":
            ctypes.windll.kernel32.TerminateJobObject(self._job, 0)
        os._exit(0)
