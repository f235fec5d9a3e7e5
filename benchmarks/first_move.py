"""The wait for the master's first move, and an engine process's memory. Run: python -m benchmarks.first_move [GAMES]

The wait runs from starting `omba serve` to seeing the move, with the table made as soon as the server answers.
"""

import contextlib
import sys
import tempfile
import time

import psutil

from tests.support.playing import BOT, HERE, MASTER, Visitor
from tests.support.processes import running

GAMES = 30
TABLES = [
    ([MASTER, BOT, BOT, BOT], {}),
    ([MASTER, BOT, BOT], {"reroll": True}),
    ([MASTER, BOT, BOT, BOT], {"any_entrance": True}),
    ([MASTER, BOT, BOT], {"cubes": 4}),
    ([MASTER, BOT], {"cubes": 6}),
]


@contextlib.contextmanager
def started(folder, label, *rivals):
    began = time.monotonic()
    folders = {"NUMBA_CACHE_DIR": f"{folder}/numba", "OMBA_CACHE_DIR": f"{folder}/cache", "OMBA_DATA_DIR": folder}
    with running("serve", "--port", "0", OMBA_WARM_UP="true", **folders) as (server, http):
        serving = time.monotonic()
        host = Visitor.host(http, MASTER, *rivals)
        with host.watch() as socket:
            while '"turns":[]' in socket.recv(timeout=120):
                pass
        moved = time.monotonic()
        [engine] = psutil.Process(server.pid).children()
        print(
            f"{label:28} {moved - began:5.1f} s, of which {serving - began:.1f} s to start serving;",
            f"the engine used {sum(engine.cpu_times()[:2]):.1f} s of a core and {megabytes(engine)} MB",
            flush=True,
        )
        yield engine, http


def megabytes(process):
    return process.memory_info().rss // 10**6


def show_memory(engine, http, games):
    most = 0
    for game in range(games):
        seats, rules = TABLES[game % len(TABLES)]
        host = Visitor.host(http, *seats, **rules)
        while host.look()["status"] != "finished":
            most = max(most, megabytes(engine))
            time.sleep(0.1)
        if (game + 1) % 10 == 0 or game + 1 == games:
            print(f"After {game + 1:4} games: {megabytes(engine)} MB, and at most {most} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        # The process that has compiled is the largest, so it is the one to watch.
        with started(folder, "Fresh install, 2 players", HERE) as (engine, http):
            show_memory(engine, http, int(sys.argv[1]) if sys.argv[1:] else GAMES)
        for players in (2, 3, 4):
            with started(folder, f"Later start, {players} players", *[HERE] * (players - 1)):
                pass
