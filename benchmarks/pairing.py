"""How long the rounds of the largest event take to begin, and how long another table is held up meanwhile."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait

from benchmarks.client import HOST
from benchmarks.servers import Server, databases
from omba.events.event import MAX_PLAYERS, MAX_ROUNDS
from tests.support.events import Club
from tests.support.playing import Visitor, client


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def main():
    rounds, reads, costs = [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        databases("sqlite", folder) as made,
        Server.omba(folder, made.new_database()) as server,
        client(f"http://{HOST}:{server.port}") as http,
        ThreadPoolExecutor(1) as pool,
    ):
        club, other = Club.of(http, MAX_PLAYERS, rounds=MAX_ROUNDS), Visitor.host(http)
        for number in range(1, MAX_ROUNDS + 1):
            before = server.cpu_seconds()
            beginning = pool.submit(timed, club.begin, number)
            while wait([beginning], 0.02).not_done:
                reads.append(timed(other.look))
            rounds.append(beginning.result())
            costs.append(server.cpu_seconds() - before)
            for game in club.running()[::3]:
                club.seated(game, "S").act("resign")
            club.act("end_round")
    print(f"A round of {MAX_PLAYERS}: median {statistics.median(rounds):.2f} s, longest {max(rounds):.2f} s")
    print(f"The server's processor time: median {statistics.median(costs):.2f} s, longest {max(costs):.2f} s")
    print(f"Reading another table meanwhile: median {statistics.median(reads):.3f} s, longest {max(reads):.3f} s")


if __name__ == "__main__":
    main()
