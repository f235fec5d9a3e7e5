"""Server processes for a benchmark to start, watch and end."""

import contextlib
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.client import HOST
from omba.folders import kernel_folder
from tests.support.postgres import free_port, postgres

# Every player comes from one address here.
_RATES = dict.fromkeys(("OMBA_TABLE_RATE", "OMBA_JOIN_RATE", "OMBA_VIEW_RATE"), "1000000/second")

DATABASES = ("sqlite", "postgresql")


class Databases(NamedTuple):
    new_database: Callable[[], str]
    crash: Callable[[], None] | None


@contextlib.contextmanager
def databases(kind, folder):
    # As for Ctrl-C, so that a benchmark that is told to stop still ends its servers.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    if kind not in DATABASES:
        sys.exit(f"The databases are {' and '.join(DATABASES)}, not {kind}.")
    if kind == "sqlite":
        yield Databases(lambda: f"{folder}/{uuid.uuid4()}.db", None)
    else:
        with postgres() as cluster:
            yield Databases(cluster.new_database, partial(cluster.restart, crash=True))


class Server:
    """Runs `python -m ARGUMENTS PORT` until the `with` block ends, and keeps its port across restarts."""

    def __init__(self, folder, *arguments):
        self.port = free_port()
        self._command = [sys.executable, "-m", *arguments, str(self.port)]
        self._variables = {name: value for name, value in os.environ.items() if not name.startswith("OMBA_")}
        self._variables |= _RATES | {"OMBA_DATA_DIR": folder, "OMBA_CACHE_DIR": folder, "OMBA_WARM_UP": "false"}
        self._variables["NUMBA_CACHE_DIR"] = str(kernel_folder())
        self._log = Path(folder, f"{self.port}.log")
        self._sessions = []

    @classmethod
    def omba(cls, folder, database, module="omba"):
        return cls(folder, module, "serve", "--database", database, "--port")

    def __enter__(self):
        self.start()
        try:
            self.wait_until_healthy()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, _kind, error, _traceback):
        self.kill()
        if error:
            error.add_note(f"The server's log ends:\n{self.output()[-3000:]}")

    def start(self):
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                self._command, env=self._variables, stdout=log, stderr=subprocess.STDOUT, start_new_session=True
            )
        self._sessions.append(self.process.pid)

    def kill(self):
        """`kill -9`, to this process alone: its children must notice by themselves."""
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()

    def wait_until_healthy(self):
        deadline = time.monotonic() + 60
        while not self._is_healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server didn't start:\n{self.output()}")
            time.sleep(0.05)

    def _is_healthy(self):
        with contextlib.suppress(OSError), contextlib.closing(HTTPConnection(HOST, self.port, timeout=10)) as http:
            http.request("GET", "/api/health")
            return http.getresponse().status == 200
        return False

    def output(self):
        return self._log.read_text()

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return self.process.memory_info().rss // 10**6

    def survivors(self):
        """The live processes that any run of this server has started."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(OSError, psutil.Error):
                if os.getsid(process.pid) in self._sessions and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found
