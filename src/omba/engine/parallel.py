"""Running jobs that play games in several processes, and receiving each game as it ends."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar

from omba.engine.process_pool import ProcessPool

T = TypeVar("T")

_CLEARING_SECONDS = 6


def in_parallel(
    jobs: Iterator[Callable[[], Generator[T, None, None]]], workers: int, prepare: Callable[[], object] | None
) -> Generator[T, None, None]:
    """What the jobs yield, as it comes. Closing this ends the workers and their bots. One worker is this process.

    A job whose process dies is run again, and so yields its first items twice.
    """
    if workers <= 1:
        for job in jobs:
            yield from job()
        return
    pool = ProcessPool(workers, prepare)
    received: SimpleQueue[T | Future[None]] = SimpleQueue()
    unfinished = 0
    try:
        while True:
            # Enough work waits for every worker to stay busy, but not all of a very long match.
            for job in islice(jobs, 2 * workers - unfinished):
                pool.stream(job, received.put).add_done_callback(received.put)
                unfinished += 1
            if not unfinished:
                return
            item = received.get()
            if isinstance(item, Future):
                item.result()
                unfinished -= 1
            else:
                yield item
    finally:
        _close(pool)


def _close(pool: ProcessPool) -> None:
    """Kill the workers. Their supervisors then end the bots, and this waits until they have."""
    import psutil

    descendants = []
    with contextlib.closing(pool):
        for pid in pool.pids:
            with contextlib.suppress(psutil.Error):
                worker = psutil.Process(pid)
                worker.suspend()  # Or it could start a bot after they are listed.
                descendants += worker.children(recursive=True)
    deadline = time.monotonic() + _CLEARING_SECONDS
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.02)
