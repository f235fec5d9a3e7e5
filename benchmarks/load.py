"""One server process under load, on loopback, spoken to as the page does.

Run: python -m benchmarks.load [sqlite] [postgresql] [--rows ROW ...]

Each row takes a minute or two for each database. A closed socket, a missed update or any refusal but "busy" fails
its row. The other rows still run, and the script then exits with 1.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import resource
import statistics
import sys
import tempfile
import time
import traceback
from functools import partial

import sqlalchemy as sa
import uvloop

from benchmarks import bare
from benchmarks.client import Http
from benchmarks.load_event import Hall
from benchmarks.load_tables import QUIET_SECONDS, Crowd
from benchmarks.servers import DATABASES, Server, databases
from omba.storage.database import database_url, open_database
from omba.storage.schema import tables
from omba.tables.tokens import new_id

STORED = 100_000
SOCKETS_EACH = 5
ROUNDS = 5
ROUND_SECONDS = 1.2
PACED_SECONDS = 30
IDLE_TABLES = 1000
IDLE_SECONDS = 40
"""Whole periods of the pongs for pages, and of the WebSocket protocol's own pings."""
EVENT_PLAYERS = 256
PROJECTORS = 3
EVENT_SECONDS = 30
SOAK_SECONDS = 25
SOAK_PARTS = 5


def say(label, text):
    print(f"  {label:44}{text}", flush=True)


async def commit_rows(port, route, seconds):
    """The number of rows that a bare route commits in that time."""
    until = time.perf_counter() + seconds

    async def commit(row):
        count = 0
        with contextlib.closing(await Http.open(port)) as http:
            while time.perf_counter() < until:
                answer = await http.ask("POST", route, {"row": row})
                if answer != (200, b"1"):
                    raise RuntimeError(f"{route} answered {answer}")
                count += 1
        return count

    return sum(await asyncio.gather(*map(commit, range(bare.ROWS))))


async def per_second(work):
    began = time.perf_counter()
    return await work / (time.perf_counter() - began)


async def in_turns(*works):
    """Each one's median rate. They take turns, so that whatever else the machine is doing falls on all alike."""
    rounds = [[await per_second(work(ROUND_SECONDS)) for work in works] for _ in range(ROUNDS)]
    return map(statistics.median, zip(*rounds, strict=True))


class Meter:
    """The processor time that the server and this script use from now on."""

    def __init__(self, server):
        self._server, self.count = server, 0
        self._began, self._served, self._generated = time.perf_counter(), server.cpu_seconds(), time.process_time()

    def served(self):
        return self._server.cpu_seconds() - self._served

    def counting(self, work):
        async def counted(seconds):
            self.count += (count := await work(seconds))
            return count

        return counted

    def each(self):
        return f"{1000 * self.served() / self.count:.2f} ms of processor"

    def __str__(self):
        took = time.perf_counter() - self._began
        return (
            f"{self._server.megabytes()} MB; of a core, the server used {self.served() / took:.1%} "
            f"and the load {(time.process_time() - self._generated) / took:.0%}"
        )


def spread(delays):
    cuts = statistics.quantiles((1000 * delay for delay in delays), n=100)
    return f"median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, worst {1000 * max(delays):.0f} ms"


async def time_updates(server, table_count, note=""):
    async with Crowd(server.port, table_count, SOCKETS_EACH).seated() as crowd:
        meter, retries = Meter(server), crowd.retries
        await meter.counting(crowd.play_paced)(PACED_SECONDS)
        say(
            f"{table_count:,} tables, {table_count * SOCKETS_EACH:,} sockets{note}",
            f"{spread(crowd.delays)}; {crowd.games} games ended; {crowd.retries - retries} told to try again; "
            f"{meter.each()} an action; {meter}",
        )


async def store_finished_tables(server, source, target):
    """Fill `target` with copies of real finished games, which `server` first plays into `source`."""
    async with Crowd(server.port, bare.ROWS, 0).seated() as crowd:
        while crowd.games < 50:
            await crowd.play_flat_out(0.5)
    played, filled = (open_database(database_url(database)) for database in (source, target))
    with played.connect() as reading, filled.begin() as writing:
        rows = reading.execute(sa.select(tables).where(tables.c.finished)).mappings().all()
        for first in range(0, STORED, 5000):
            copies = [{**rows[number % len(rows)], "id": new_id()} for number in range(first, first + 5000)]
            writing.execute(tables.insert(), copies)
    played.dispose()
    filled.dispose()


class Rows:
    """Each public method measures one row, with a new server on a new database."""

    def __init__(self, server, database, folder, new_database, options):
        self._server, self._database = server, database
        self._folder, self._new_database, self._options = folder, new_database, options

    async def busy(self):
        await time_updates(self._server, self._options.tables[0])
        for count in self._options.tables[1:]:
            with Server.omba(self._folder, self._new_database()) as server:
                await time_updates(server, count)

    async def rate(self):
        with Server(self._folder, "benchmarks.bare", self._database) as peer:
            trials = {route: await per_second(commit_rows(peer.port, route, 0.7)) for route in bare.ROUTES}
            route = max(trials, key=trials.get)
            async with Crowd(self._server.port, bare.ROWS, 0).seated() as crowd:
                await crowd.play_flat_out(0.7)
                theirs, ours = Meter(peer), Meter(self._server)
                works = theirs.counting(partial(commit_rows, peer.port, route)), ours.counting(crowd.play_flat_out)
                rows, actions = await in_turns(*works)
            say(f"Bare FastAPI, by its best route ({route})", f"{rows:.0f} rows/s; {theirs.each()} a row")
        say("Omba", f"{actions:.0f} actions/s, {actions / rows:.2f} of the bare route; {ours.each()} an action")

    async def idle(self):
        async with Crowd(self._server.port, IDLE_TABLES, SOCKETS_EACH).seated(actions=4) as crowd:
            await asyncio.sleep(QUIET_SECONDS)
            meter, earlier = Meter(self._server), sum(follower.pongs for follower in crowd.followers)
            await asyncio.sleep(IDLE_SECONDS)
            if any(it.socket.closed or it.is_unanswered or not it.pongs for it in crowd.followers):
                raise ConnectionResetError("The server closed a socket, or left a ping unanswered.")
            pongs = sum(follower.pongs for follower in crowd.followers) - earlier
            say(f"{len(crowd.followers):,} idle sockets", f"{pongs / IDLE_SECONDS:.0f} pongs/s; {meter}")

    async def event(self):
        async with Hall(self._server.port, EVENT_PLAYERS, PROJECTORS).paired() as hall:
            meter = Meter(self._server)
            await meter.counting(hall.play_paced)(EVENT_SECONDS)
            say(
                f"An event of {EVENT_PLAYERS}, move to {PROJECTORS} projectors",
                f"{spread(hall.delays)}; paired in {hall.pairing_seconds:.2f} s; {hall.games} games ended; "
                f"{meter.each()} an action; {meter}",
            )

    async def stored(self):
        filled = self._new_database()
        await store_finished_tables(self._server, self._database, filled)
        with Server.omba(self._folder, filled) as full:
            few, many = Crowd(self._server.port, bare.ROWS, 0), Crowd(full.port, bare.ROWS, 0)
            async with few.seated(), many.seated():
                actions, among = await in_turns(few.play_flat_out, many.play_flat_out)
            say(f"Omba, {STORED:,} stored", f"{among:.0f} actions/s, {among / actions:.2f} of that with few")
            await time_updates(full, 200, f", {STORED:,} stored")

    async def soak(self):
        """No pauses, so that seconds bring as many games as minutes would."""
        async with Crowd(self._server.port, 200, SOCKETS_EACH).seated() as crowd:
            for _ in range(SOAK_PARTS):
                await crowd.play_flat_out(self._options.soak / SOAK_PARTS)
                crowd.delays.clear()
                say(f"Flat out: {crowd.actions:,} actions, {crowd.games:,} games", f"{self._server.megabytes()} MB")


if __name__ == "__main__":
    names = [name for name in vars(Rows) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="DATABASE", help=f"{' or '.join(DATABASES)}; both by default")
    parser.add_argument("--rows", nargs="+", choices=names, default=names, help="all by default")
    parser.add_argument("--tables", type=int, nargs="+", default=[500, 1000], help="how many are busy")
    parser.add_argument("--soak", type=float, default=SOAK_SECONDS, help="seconds for which memory is watched")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    gc.disable()  # A pause here would be counted against the server.
    failed = []
    for kind in options.kinds or DATABASES:
        print(f"{kind}, with a load average of {os.getloadavg()[0]:.1f} at the start", flush=True)
        with tempfile.TemporaryDirectory() as folder, databases(kind, folder) as made:
            for name in options.rows:
                database = made.new_database()
                try:
                    with Server.omba(folder, database) as server:
                        uvloop.run(getattr(Rows(server, database, folder, made.new_database, options), name)())
                except (OSError, RuntimeError):
                    traceback.print_exc()
                    failed.append(f"{name} on {kind}")
                gc.collect()
    if failed:
        sys.exit(f"These rows failed: {', '.join(failed)}.")
