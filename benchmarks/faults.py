"""Games and events under `kill -9` and database crashes.

Run: python -m benchmarks.faults [sqlite] [postgresql] [--kills N]
Three servers share PostgreSQL, and one has SQLite. It exits with 1 if anything was lost, doubled or left behind.

Forty tables of people and bots play on while servers are killed 50 times. PostgreSQL is stopped without a checkpoint
after every tenth kill. Players send each request to any server, repeat it until it is answered, and sometimes send two
rival actions at once. Three events of five players and a bot run beside them, with each join and round sent twice.

Everything that an answer or a socket showed must be in the finished game. No version may have two forms or accept two
actions. Every game must end, its watcher must hear of it, and its record must be legal. An event's points must always
equal its tables' wins, and none of its players, pairings or games may be made twice. No server may log an exception.
"""

import argparse
import asyncio
import contextlib
import json
import random
import sys
import tempfile
from collections import Counter

import psutil
import uvloop

from benchmarks.client import Http, Page, Socket
from benchmarks.consistency import TableHistory
from benchmarks.event_faults import FaultEvent
from benchmarks.load_tables import next_action
from benchmarks.servers import DATABASES, Server, databases
from tests.support.playing import BOT, HERE, MASTER, OPEN

TABLES = 40
TABLES_TO_AN_EVENT = 20
KILLS = 50
KILLS_BETWEEN_CRASHES = 10
PATIENCE = 120
"""Seconds in which every game must end once the faults have stopped."""
SEATINGS = [[HERE, OPEN], [HERE, OPEN, BOT], [HERE, BOT, OPEN, BOT], [HERE, OPEN, HERE, BOT]]
WITH_AN_ENGINE = [HERE, OPEN, MASTER]

chance = random.Random(1)


class FaultClients:
    """Players who send each request to any server, and again until it is answered."""

    def __init__(self, servers):
        self.counts = Counter()
        self.ledgers = []
        self.meetings = []
        self.closing = False
        self._servers = servers

    async def play(self, seats):
        while not self.closing:
            ledger, tokens = await self._sit_down(seats)
            self.ledgers.append(ledger)
            await asyncio.gather(self._play_out(ledger, tokens), self.watch(f"{_path(ledger)}/live", ledger.saw))

    async def hold_events(self):
        while not self.closing:
            self.meetings.append(FaultEvent(self))
            await self.meetings[-1].hold()

    async def play_at(self, table_id, tokens):
        """Play out a table that an event made, where a bot may have moved already, and give its end."""
        self.ledgers.append(ledger := TableHistory(await self.get(f"/api/tables/{table_id}"), first_version=1))
        return await self._play_out(ledger, tokens, pause=0.02)

    async def faults(self):
        for meeting in self.meetings:
            self.counts["events"] += 1
            for fault in sorted(meeting.faults):
                yield f"Event {meeting.id}: {fault}"
        for ledger in self.ledgers:
            path = _path(ledger)
            final, record = await self.get(path), (await self.ask("GET", f"{path}/record"))[1].decode()
            self.counts.update({"games": 1, "turns": len(final["turns"]), "acknowledged": len(ledger.acknowledged)})
            for fault in ledger.faults(final, record):
                yield f"Table {final['id']}: {fault}"

    async def _sit_down(self, seats):
        created = json.loads((await self.ask("POST", "/api/tables", {"seats": seats}))[1])
        path, host = f"/api/tables/{created['table']['id']}", created["token"]
        status, answer = await self.ask("POST", f"{path}/seats", {}, also=409)
        if status == 409:  # The guest was seated, but the answer with the token was lost.
            seat = created["table"]["seats"][seats.index(OPEN)]["seat"]
            _, answer = await self.ask("POST", f"{path}/seats/{seat}/token", None, host)
        joined = json.loads(answer)
        people = {seat["seat"]: host for seat in joined["table"]["seats"] if seat["kind"] == "here"}
        return TableHistory(joined["table"]), people | {joined["seat"]: joined["token"]}

    async def _play_out(self, ledger, tokens, pause=0.2):
        table = ledger.seated
        while table["status"] != "finished":
            await asyncio.sleep(chance.uniform(0, pause))
            accepted = []
            if token := tokens.get(table["turn"]):
                # Now and then two tabs act at once, perhaps differently and through different servers.
                actions = [next_action(table, chance) for _ in range(2 if chance.random() < 0.2 else 1)]
                accepted = await asyncio.gather(*(self._act(ledger, action, token) for action in actions))
            table = next(filter(None, accepted), None) or await self.get(_path(ledger))
            ledger.saw(table)
        return table

    async def _act(self, ledger, action, token):
        if chance.random() < 0.5 and (table := await self._act_by_socket(ledger.seated["id"], action, token)):
            self.counts["played by socket"] += 1
            ledger.acknowledge(action, table)
            return table
        status, answer = await self.ask("POST", f"{_path(ledger)}/actions", action, token, also=409)
        if status == 409:
            self.counts["refused as stale"] += 1
            return None
        table = json.loads(answer)
        ledger.acknowledge(action, table)
        return table

    async def _act_by_socket(self, table_id, action, token):
        """The table just after the action, or None wherever the page would ask the public route."""
        table, answers = {"turns": []}, []

        def hear(text):
            message = json.loads(text)
            change = message["data"]
            table.update(change["fields"], turns=table["turns"][: change["kept"]] + change["turns"])
            if "acted" in message:
                answers.append(dict(table))

        with contextlib.suppress(ConnectionError):
            page = await Page.open(chance.choice(self._servers).port)
            with contextlib.closing(page.socket):
                await page.act(await page.subscribe(hear, topic="table", key=table_id, token=token), action)
        return answers[0] if answers else None

    async def watch(self, path, saw):
        """Never asks, and reconnects only when cut off: the end of the game or event has to reach it by itself."""
        statuses = set()

        def hear(message):
            state = json.loads(message)
            saw(state)
            statuses.add(state["status"])

        while "finished" not in statuses:
            with contextlib.suppress(ConnectionError):
                socket = await Socket.open(chance.choice(self._servers).port, path, hear)
                while not socket.closed and "finished" not in statuses:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                socket.close()
            await asyncio.sleep(0.1)

    async def get(self, path):
        return json.loads((await self.ask("GET", path))[1])

    async def ask(self, method, path, body=None, token="", also=None):
        while True:
            with contextlib.suppress(ConnectionError):
                http = await Http.open(chance.choice(self._servers).port)
                try:
                    status, answer = await http.ask(method, path, body, token)
                except ConnectionError:
                    self.counts["requests cut off"] += 1
                    raise
                finally:
                    http.close()
                if status in (200, 201, also):
                    return status, answer
                if status != 503:
                    raise RuntimeError(f"{path} answered {status}: {answer.decode()}")
                self.counts["answered 503"] += 1
            await asyncio.sleep(0.1)


def _path(ledger):
    return f"/api/tables/{ledger.seated['id']}"


async def do_harm(club, servers, made, kills):
    """Only a server that is taking games counts as killed."""
    for kill in range(1, kills + 1):
        server = chance.choice(servers)
        await asyncio.to_thread(server.wait_until_healthy)
        await asyncio.sleep(chance.uniform(0.1, 0.8))
        server.kill()
        server.start()
        club.counts["kills"] += 1
        if made.crash and kill % KILLS_BETWEEN_CRASHES == 0:
            # A server that finds no database at its start exits, so let all be up first.
            await asyncio.gather(*(asyncio.to_thread(each.wait_until_healthy) for each in servers))
            await asyncio.to_thread(made.crash)
            club.counts["database crashes"] += 1
    club.closing = True


async def play_through_faults(servers, made, kills, tables):
    club = FaultClients(servers)
    faults = []
    try:
        async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as tasks:
            for seats in [WITH_AN_ENGINE, *(SEATINGS[number % len(SEATINGS)] for number in range(1, tables))]:
                tasks.create_task(club.play(seats))
            for _ in range(1 + tables // TABLES_TO_AN_EVENT):
                tasks.create_task(club.hold_events())
            await do_harm(club, servers, made, kills)
            deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE)
    except TimeoutError:
        faults.append(f"{PATIENCE} s after the last kill, a game hadn't ended or its watcher hadn't heard so")
    async with asyncio.timeout(PATIENCE):
        faults += [fault async for fault in club.faults()]
    print(", ".join(f"{count:,} {what}" for what, count in sorted(club.counts.items())))
    return faults


def find_faults(kind, kills, tables):
    with tempfile.TemporaryDirectory() as folder, databases(kind, folder) as made:
        database = made.new_database()
        with contextlib.ExitStack() as stack:
            servers = [stack.enter_context(Server.omba(folder, database)) for _ in range(3 if made.crash else 1)]
            faults = uvloop.run(play_through_faults(servers, made, kills, tables))
        _, left = psutil.wait_procs([process for server in servers for process in server.survivors()], timeout=5)
        for process in left:
            faults.append(f"Process {process.pid} outlived its server")
            process.kill()
        logs = (server.output() for server in servers)
        return faults + [f"A server logged an exception:\n{log}" for log in logs if "Traceback" in log]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="DATABASE", help=f"{' or '.join(DATABASES)}; both by default")
    parser.add_argument("--kills", type=int, default=KILLS, help="for each database")
    parser.add_argument("--tables", type=int, default=TABLES, help="in play at once")
    options = parser.parse_args()
    for kind in options.kinds or DATABASES:
        print(f"{kind}: ", end="", flush=True)
        if found := find_faults(kind, options.kills, options.tables):
            sys.exit("\n".join(found))
        print("Nothing was lost or played twice, every record is legal, and no process is left.")
        print("Every event's points were in step with its results.")
