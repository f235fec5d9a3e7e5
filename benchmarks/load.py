"""One server process under load, on loopback, spoken to as the page does.

Run: python -m benchmarks.load [sqlite] [postgresql] [--rows ROW ...] [--tables N ...] [--minutes M]
For 400 tables over ten minutes: python -m benchmarks.load sqlite --rows busy --tables 400 --minutes 10

The rows:
  busy    Each table acts once a second by the clock. A delay runs from when an action was due until a socket has it,
          so a stall counts against every action that it holds up. Each minute gets a line, and then the whole run.
  rate    Actions a second, from 32 tables that have no sockets and never pause. The median of five rounds counts.
  idle    5,000 sockets for 40 seconds. Each gets its pongs, and answers the WebSocket protocol's own pings.
  event   128 boards act once a second for 30 seconds, while every player and three projectors follow the event.
          It is measured in rounds 5 and 20. The traffic is that of all sockets, from when the host begins the round.
  stored  `rate` and `busy` among 100,000 finished tables. For the rate, a server with few takes turns with it.

At a table, four people play random legal moves and then a rematch, which they follow afresh. A fifth person watches.
Games are at all stages from the start. Memory is the server's resident size, without engine processes. The server
times its own garbage collections (timed_server.py).

Whatever the server refuses as busy is sent again after half a second, and counted. Any other refusal, a closed socket
or a missed update fails the row. The other rows still run, and the script then exits with 1.
"""

import argparse
import asyncio
import gc
import os
import resource
import statistics
import sys
import tempfile
import time
import traceback
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa
import uvloop

from benchmarks.load_event import EventLoad
from benchmarks.load_tables import TableLoad
from benchmarks.servers import DATABASES, Server, databases
from benchmarks.timed_server import longest_pause
from omba.server.api.sockets import PONG_SECONDS
from omba.storage.database import database_url, open_database
from omba.storage.schema import tables
from omba.tables.tokens import new_id

STORED = 100_000
SOCKETS_EACH = 5
FLAT_OUT_TABLES = 32
ROUNDS = 5
ROUND_SECONDS = 1.2
PACED_SECONDS = 30
IDLE_TABLES = 1000
IDLE_SECONDS = 40
"""Whole periods of the pongs for pages, and of the WebSocket protocol's own pings."""
EVENT_PLAYERS = 256
PROJECTORS = 3
EVENT_ROUNDS = (5, 20)
EVENT_SECONDS = 30


def say(label, text):
    print(f"  {label:44}{text}", flush=True)


async def per_second(work):
    began = time.perf_counter()
    return await work / (time.perf_counter() - began)


async def in_turns(*works):
    """Each one's median rate. They take turns, so that whatever else the machine is doing falls on all alike."""
    rounds = [[await per_second(work(ROUND_SECONDS)) for work in works] for _ in range(ROUNDS)]
    return map(statistics.median, zip(*rounds, strict=True))


class CpuMeter:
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
    cuts = statistics.quantiles((1000 * delay for delay in delays), n=1000, method="inclusive")
    return f"p50 {cuts[499]:.1f}, p99 {cuts[989]:.1f}, p99.9 {cuts[998]:.1f}, worst {1000 * max(delays):.0f} ms"


class Mark(NamedTuple):
    """How far a run has come: the number of delays, the length of the server's output, and its memory."""

    delays: int
    output: int
    megabytes: int


async def time_updates(server, table_count, seconds, note=""):
    async with TableLoad(server.port, table_count, SOCKETS_EACH).seated() as crowd:
        meter, retries, marks = CpuMeter(server), crowd.retries, []

        def mark():
            marks.append(Mark(len(crowd.delays), len(server.output()), server.megabytes()))

        mark()
        for second in range(60, seconds, 60):
            asyncio.get_running_loop().call_later(second, mark)
        await meter.counting(crowd.play_paced)(seconds)
        mark()
        totals = f"{crowd.games} games ended; {crowd.retries - retries} told to try again; {meter.each()} an action"
        totals += f"; from {marks[0].megabytes} to {meter}"

    def between(first, last):
        pause = longest_pause(server.output()[first.output : last.output])
        return f"{spread(crowd.delays[first.delays : last.delays])}; longest collection {pause} ms"

    # Sorting the delays during the run would add to them.
    for minute, (first, last) in enumerate(pairwise(marks), 1):
        say(f"  Minute {minute}", f"{between(first, last)}; {last.megabytes} MB")
    say(f"{table_count:,} tables, {seconds} s{note}", f"{between(marks[0], marks[-1])}; {totals}")


def timed_server(folder, database):
    return Server.omba(folder, database, "benchmarks.timed_server")


async def store_finished_tables(server, source, target):
    """Fill `target` with copies of real finished games, which `server` first plays into `source`."""
    async with TableLoad(server.port, FLAT_OUT_TABLES, 0).seated() as crowd:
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
        seconds = round(60 * self._options.minutes)
        await time_updates(self._server, self._options.tables[0], seconds)
        for count in self._options.tables[1:]:
            with timed_server(self._folder, self._new_database()) as server:
                await time_updates(server, count, seconds)

    async def rate(self):
        async with TableLoad(self._server.port, FLAT_OUT_TABLES, 0).seated() as crowd:
            await crowd.play_flat_out(0.7)
            meter = CpuMeter(self._server)
            [actions] = await in_turns(meter.counting(crowd.play_flat_out))
        say("Without sockets or pauses", f"{actions:.0f} actions/s; {meter.each()} an action")

    async def idle(self):
        async with TableLoad(self._server.port, IDLE_TABLES, SOCKETS_EACH).seated(actions=4) as crowd:
            meter, earlier = CpuMeter(self._server), sum(follower.page.pongs for follower in crowd.followers)
            await asyncio.sleep(IDLE_SECONDS)
            if any(it.page.socket.closed or it.page.pongs < IDLE_SECONDS // PONG_SECONDS for it in crowd.followers):
                raise ConnectionResetError("The server closed a socket, or sent it too few pongs.")
            pongs = sum(follower.page.pongs for follower in crowd.followers) - earlier
            say(f"{len(crowd.followers):,} idle sockets", f"{pongs / IDLE_SECONDS:.0f} pongs/s; {meter}")

    async def event(self):
        for number in EVENT_ROUNDS:
            async with EventLoad(self._server.port, EVENT_PLAYERS, PROJECTORS).before_round(number) as hall:
                meter, earlier, began = CpuMeter(self._server), hall.bytes_heard, time.perf_counter()
                last_heard = await hall.begin_round()
                await meter.counting(hall.play_paced)(EVENT_SECONDS)
                megabits = 8e-6 * (hall.bytes_heard - earlier) / (time.perf_counter() - began)
                say(
                    f"An event of {EVENT_PLAYERS}, in round {number}",
                    f"all heard of it in {last_heard:.2f} s; {megabits:.1f} Mbit/s; move to {PROJECTORS} projectors "
                    f"{spread(hall.delays)}; {hall.games} games ended; {meter.each()} an action; {meter}",
                )

    async def stored(self):
        filled = self._new_database()
        await store_finished_tables(self._server, self._database, filled)
        with timed_server(self._folder, filled) as full:
            few, many = TableLoad(self._server.port, FLAT_OUT_TABLES, 0), TableLoad(full.port, FLAT_OUT_TABLES, 0)
            async with few.seated(), many.seated():
                actions, among = await in_turns(few.play_flat_out, many.play_flat_out)
            say(f"Omba, {STORED:,} stored", f"{among:.0f} actions/s, {among / actions:.2f} of that with few")
            await time_updates(full, 200, PACED_SECONDS, f", {STORED:,} stored")


if __name__ == "__main__":
    names = [name for name in vars(Rows) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="DATABASE", help=f"{' or '.join(DATABASES)}; both by default")
    parser.add_argument("--rows", nargs="+", choices=names, default=names, help="all by default")
    parser.add_argument("--tables", type=int, nargs="+", default=[500, 1000], help="how many are busy")
    parser.add_argument("--minutes", type=float, default=PACED_SECONDS / 60, help="for how long they are busy")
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
                    with timed_server(folder, database) as server:
                        uvloop.run(getattr(Rows(server, database, folder, made.new_database, options), name)())
                except (OSError, RuntimeError):
                    traceback.print_exc()
                    failed.append(f"{name} on {kind}")
                gc.collect()
    if failed:
        sys.exit(f"These rows failed: {', '.join(failed)}.")
