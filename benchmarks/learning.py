"""How long reviews, hints and puzzles take through a real server, and what they cost other tables.

python -m benchmarks.learning
"""

import contextlib
import itertools
import json
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

from benchmarks.client import HOST
from benchmarks.servers import Server
from omba import Position, Record
from omba.game import Turn
from omba.server.guards import BODY_LIMIT
from tests.support.games import played
from tests.support.playing import ENDLESS, HERE, MASTER, SHUFFLE, Visitor, client

WAITING_REVIEWS = 20
_seeds = itertools.count()


def new_game(players):
    """Never the same one twice, since the engine remembers its searches."""
    return played(*["casual"] * players, seed=next(_seeds))


def wandering(players, count):
    """A game of that many turns, in which nobody goes out."""
    random, record = Random(next(_seeds)), Record.begin(Position.start(players))
    while len(record.turns) < count:
        position = record.position
        turns = [Turn(roll, move) for roll in position.rolls() for move in position.moves(roll)]
        record = record.then(random.choice(turns)) if turns else record.rewound(max(0, len(record.turns) - 2 * players))
    return record


def timed(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def ask(http, route, **body):
    http.post(f"/api/page/{route}", json=body, timeout=120).raise_for_status()


def review(http, record, stop=None):
    """Seconds until the first turn, and until the summary."""
    start, times = time.perf_counter(), []
    with http.stream("POST", "/api/page/review", json={"record": str(record)}, timeout=120) as answer:
        for line in answer.raise_for_status().iter_lines():
            assert not json.loads(line)["problem"], line
            times.append(time.perf_counter() - start)
            if stop and stop.is_set():
                break
    return times[0], times[-1]


def report(what, seconds):
    print(f"{what}: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s of {len(seconds)}", flush=True)


def hints_and_puzzles(http, when):
    records = [new_game(4) for _ in range(4)]
    decisions = [(at, turn) for it in records for at, turn in zip(it.positions[5::5], it.turns[5::5], strict=False)]
    hints = [timed(ask, http, "hint", position=str(at), roll=turn.roll) for at, turn in decisions if turn.move]
    report(f"A hint in a game of four, {when}", hints)
    queries = [{"grade": grade, "seed": next(_seeds)} for grade in ("easy", "medium", "hard") * 5]
    puzzles = [timed(lambda q: http.post("/api/page/puzzle", json=q).raise_for_status(), it) for it in queries]
    report(f"A puzzle, {when}", puzzles)


def move_times(http):
    """The median and 95th percentile of a person's move, and of the wait for the master's reply in a duel."""
    host, people, bots = Visitor.host(http, start=ENDLESS, dice="entered"), [], []
    for move in SHUFFLE * 50:
        host.act("roll", face=1)
        people.append(timed(host.act, "move", move=move))
        time.sleep(0.005)
    for _ in range(60):
        host = Visitor.host(http, HERE, MASTER)
        host.act("roll")
        with host.watch() as socket:
            start = time.perf_counter()
            host.step()
            while len(json.loads(socket.recv(timeout=120))["turns"]) < 2:
                pass
            bots.append(time.perf_counter() - start)
    return [figure for times in (people, bots) for figure in (median(times), quantiles(times, n=20)[-1])]


@contextlib.contextmanager
def meanwhile(url, jobs):
    """Each job is done over and over, on a connection of its own, until the block ends."""
    stop = threading.Event()

    def repeat(job):
        with client(url) as http:
            while not stop.is_set():
                job(http, stop)

    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(repeat, job) for job in jobs]
        try:
            time.sleep(2)
            yield
        finally:
            stop.set()
        for each in running:
            each.result()


def compare(when, usual, loaded):
    names = [f"{who} {figure}" for who in ("a person's move,", "the master's reply,") for figure in ("median", "p95")]
    for name, before, now in zip(names, usual, loaded, strict=True):
        print(f"{when}, {name}: {1000 * now:.1f} ms against {1000 * before:.1f} ms, {now / before:.2f}x", flush=True)


def measure(http, url):
    report("The first result, starting both processes", [review(http, new_game(4).rewound(1))[0]])
    for players, games in ((2, 10), (4, 5)):
        firsts, wholes = zip(*(review(http, new_game(players)) for _ in range(games)), strict=True)
        report(f"{players} players, the first result", firsts)
        report(f"{players} players, the whole review", wholes)
    for players, count in ((2, 100), (4, 12)):
        short = median(review(http, wandering(players, count))[1] for _ in range(3))
        long = review(http, wandering(players, 10 * count))[1]
        print(f"{players} players, {10 * count} turns against {count}: {long:.2f} s, {long / short:.1f}x", flush=True)
    hints_and_puzzles(http, "idle")

    usual = move_times(http)
    records = [wandering(4, 100) for _ in range(WAITING_REVIEWS)]
    with meanwhile(url, [lambda http, stop, it=it: review(http, it, stop) for it in records]):
        compare(f"With {WAITING_REVIEWS} reviews waiting", usual, move_times(http))
        hints_and_puzzles(http, f"with {WAITING_REVIEWS} reviews waiting")
    large = ("{a comment} " * BODY_LIMIT)[: BODY_LIMIT - 1000].rpartition(" {")[0].encode() + b" 2:@b2"
    with meanwhile(url, [lambda http, _stop: http.post("/api/page/record", content=large).raise_for_status()]):
        compare("While 1 MB records are read", usual, move_times(http))


def main():
    played("master", "master", "master")  # Compiling is timed by benchmarks.first_move.
    with tempfile.TemporaryDirectory() as folder, Server.omba(folder, f"{folder}/omba.db") as server:
        url = f"http://{HOST}:{server.port}"
        with client(url) as http:
            measure(http, url)
        sizes = sorted(child.memory_info().rss // 10**6 for child in server.process.children())
        print(f"The server: {server.megabytes()} MB. Its children: {sizes} MB. Its log: {server.output()!r}")


if __name__ == "__main__":
    main()
