"""Engine work in child processes, so that compiling and searching don't hold the caller's GIL.

A pool is a queue with processes of its own, so work in one pool never waits behind work in another.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

STUCK_SECONDS = 60
"""A server's process that has given no answer by then is taken to be stuck."""


class ProcessPool:
    """Calls are taken in order. Each must pickle, and be harmless to repeat: if its process dies, a new one retries it.

    A process starts when it is first needed, and runs `prepare` before anything else. One that spends more than
    `patience` seconds on a later call counts as dead.
    """

    def __init__(self, size: int, prepare: Callable[[], object] | None = None, patience: float | None = None) -> None:
        self.failed = False
        """Whether the last call failed."""
        self._prepare = prepare
        self._patience = patience
        self._threads = ThreadPoolExecutor(size, "omba-pool")
        self._preparing = threading.Lock()
        self._children = [_Child() for _ in range(size)]
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        for child in self._children:
            self._idle.put(child)

    @property
    def warming_up(self) -> bool:
        """Whether a process is being prepared, so that a call may have to wait for it."""
        return self._preparing.locked()

    @property
    def pids(self) -> list[int]:
        return [pid for child in self._children if (pid := child.pid)]

    def warm_up(self) -> None:
        """Start every process now, in the background. A failure is left for the first real call to report."""
        for _ in self._children:
            self.submit(os.getpid)

    def submit(self, call: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._run, lambda child: child.ask(call, self._patience))

    def stream(self, call: Callable[[], Generator[T, None, None]], on_item: Callable[[T], object]) -> Future[None]:
        """Run a generator. `on_item` gets each item as it is yielded, in another thread."""
        return self._threads.submit(self._run, lambda child: child.ask(call, self._patience, on_item))

    def close(self) -> None:
        """Drop what is waiting, and end the processes at once, whatever they are doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.dismiss()
        self._threads.shutdown()
        for child in self._children:
            child.stop()

    def _run(self, ask: Callable[["_Child"], T]) -> T:
        child = self._idle.get()
        try:
            try:
                result = self._attempt(child, ask)
            except ChildProcessError:
                result = self._attempt(child, ask)
        except Exception:
            self.failed = True
            raise
        else:
            self.failed = False
            return result
        finally:
            self._idle.put(child)

    def _attempt(self, child: "_Child", ask: Callable[["_Child"], T]) -> T:
        if not child.is_started:
            # One at a time: the first compiles, and the rest load what it kept.
            with self._preparing:
                child.start(self._prepare)
        return ask(child)


class _Child:
    """A place for one process. One thread uses it at a time, but any may dismiss it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._lock = threading.Lock()

    @property
    def is_started(self) -> bool:
        return self._process is not None

    @property
    def pid(self) -> int | None:
        with self._lock:
            return self._process.pid if self._process else None

    def start(self, prepare: Callable[[], object] | None) -> None:
        with self._lock:
            if self._dismissed:
                raise ChildProcessError("The engine has been shut down.")
            self._process = _spawn()
        try:
            if prepare:
                self.ask(prepare, None)
        except Exception:
            self.stop()
            raise

    def ask(
        self, call: Callable[[], object], patience: float | None, on_item: Callable[[Any], object] | None = None
    ) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout  # noqa: PT018
        # Pickled twice, so that the thread that listens has nothing to import.
        request = pickle.dumps(pickle.dumps(call))
        watchdog = threading.Timer(patience or 0, process.kill)
        if patience:
            watchdog.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            while isinstance(answer := pickle.load(process.stdout), list) and on_item:
                on_item(*answer)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise ChildProcessError(f"An engine process ended with code {process.returncode}.") from error
        finally:
            watchdog.cancel()
        result, failure = answer
        if failure:
            raise failure
        return result

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.kill()

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                process.kill()


def _spawn() -> subprocess.Popen[bytes]:
    """Not by `multiprocessing`, whose children import the parent's main module, and all that comes with it."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    # Apart from the terminal's group, it gets no Ctrl-C even while Python is starting.
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    command = [sys.executable, "-P", "-m", "omba.engine.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, **apart)
