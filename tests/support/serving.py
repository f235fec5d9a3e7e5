"""The real server, on a loopback port."""

import contextlib
import threading
import time
from dataclasses import dataclass
from unittest.mock import patch

from omba.engine.analysis import warm_up
from omba.engine.process_pool import ProcessPool
from omba.server.hosting.runner import create_server, listen
from omba.server.hosting.startup import wifi_for
from omba.server.settings import Settings
from omba.tables.dice import fair_die

NO_RATES = {name: "9999/second" for name in Settings.model_fields if name.endswith("_rate")}
"""For a server that many tests share, or that a test polls."""


@dataclass(frozen=True)
class Served:
    url: str
    port: int
    database: str


@contextlib.contextmanager
def serve(folder, *, die=None, port=0, wifi_addresses=None, push_services=(), **settings):
    """Serve from a thread, with the database in `folder`. `die` picks one of the faces that can stand.

    With `wifi_addresses` it is launched as plain `omba` would be, on a network with those addresses.
    It posts to no push service but the `push_services`.
    """
    chosen = Settings(**{"database": str(folder / "omba.db"), **settings})
    wifi = None if wifi_addresses is None else wifi_for(chosen, lambda: list(wifi_addresses))
    server = create_server(chosen, die or fair_die, wifi, push_services)
    with listen("127.0.0.1", port) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield Served(f"http://127.0.0.1:{port}", port, chosen.database)
        finally:
            server.should_exit = True
            thread.join()


class _SharedPool(ProcessPool):
    def close(self):
        """It outlives each server."""


@contextlib.contextmanager
def shared_engines():
    """Servers that start meanwhile use the same engine processes, which take seconds to warm up."""
    pools = {}

    def pool(*arguments):
        if arguments not in pools:
            pools[arguments] = _SharedPool(*arguments)
        return pools[arguments]

    with patch("omba.server.bot_pool.ProcessPool", pool), patch("omba.server.coach_pool.ProcessPool", pool):
        yield
    for each in pools.values():
        ProcessPool.close(each)


def warm_up_once_there_is(file):
    """For an engine process that is to stay cold until its test says so."""
    wait_until(file.exists)
    warm_up()


def wait_until(condition, seconds=60, every=0.01):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"nothing happened in {seconds} s"
        time.sleep(every)
    return value
