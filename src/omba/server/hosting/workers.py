"""Several server processes on one listening socket. Their parent serves nothing, and replaces any that dies."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from multiprocessing.process import BaseProcess

from omba.game import OmbaError
from omba.server.hosting.runner import STOP_SIGNALS, STOPPING_SECONDS, create_server, run
from omba.server.logs import start_logging
from omba.server.settings import Settings
from omba.storage.database import database_url, open_database, sqlite_file

_LOOK_SECONDS = 0.1
_SECONDS_BETWEEN_STARTS = 2.0

logger = logging.getLogger(__name__)


class Workers:
    """Checks and migrates the database at once, before any worker starts."""

    def __init__(self, settings: Settings) -> None:
        if os.name == "nt":
            raise OmbaError(
                "Windows serves with one worker: its processes can't share a port. "
                "Leave out --workers, or run several servers on one PostgreSQL database, each on its own port."
            )
        url = database_url(settings.database)
        if sqlite_file(url):
            raise OmbaError(
                "SQLite serves one worker: it can't tell a process of another's moves, so players wouldn't see them. "
                "Leave out --workers, or use PostgreSQL with --database postgresql://..."
            )
        open_database(url).dispose()
        self._settings = settings
        self._stopping = False

    def run(self, listener: socket.socket) -> None:
        """Until this process is told to stop."""
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        started: dict[BaseProcess, float] = {}
        try:
            while not self._stopping:
                while len(started) < self._settings.workers:
                    started[self._start(listener)] = time.monotonic()
                time.sleep(_LOOK_SECONDS)
                for worker, since in list(started.items()):
                    has_rested = time.monotonic() > since + _SECONDS_BETWEEN_STARTS
                    if not worker.is_alive() and has_rested and not self._stopping:
                        logger.warning("Worker %s ended with code %s, and is replaced.", worker.pid, worker.exitcode)
                        del started[worker]
        finally:
            listener.close()
            _end(list(started))

    def _stop(self, *_signal: object) -> None:
        self._stopping = True

    def _start(self, listener: socket.socket) -> BaseProcess:
        # The settings go through a pipe, so the database's password is in no command line.
        worker = multiprocessing.get_context("spawn").Process(target=_work, args=[self._settings, listener])
        worker.start()
        return worker


def _end(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + 2 * STOPPING_SECONDS
    for worker in workers:
        worker.join(deadline - time.monotonic())
        worker.kill()


def _work(settings: Settings, listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    start_logging(settings.log_level)
    try:
        server = create_server(settings)
    except OmbaError as error:
        logger.error("%s", error)
        raise SystemExit(2) from error
    run(server, listener)


def _end_with_parent() -> None:
    """At once, so that a new server finds the port free. All that was acknowledged is stored already."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
