"""Many tables of four people, who play real games and then a rematch. Any error ends the run."""

import asyncio
import contextlib
import random
import re
import time
from collections import deque

from pydantic_core import from_json

from benchmarks.wire import Http, Socket
from tests.support.playing import HERE, OPEN

PATIENCE = 30
_USUAL_ACTIONS = 75
_SEATED_AT_ONCE = 100
_VERSION = re.compile(rb'"version":(\d+)')


def next_action(table, chance):
    """Roll, or make any legal move."""
    action = {"action": "move", "move": chance.choice(table["moves"])["move"]} if table["roll"] else {"action": "roll"}
    return {"version": table["version"], **action}


class Follower:
    """Times each action, from when it was due until this socket has that version or a later one."""

    def __init__(self, delays):
        self.expected = deque()
        self._delays = delays

    def hear(self, message):
        version = int(_VERSION.search(message)[1])
        while self.expected and self.expected[0][0] <= version:
            self._delays.append(time.perf_counter() - self.expected.popleft()[1])


class Party:
    """A host and three guests. The first four of `sockets` are theirs and show their tokens; any more just watch."""

    def __init__(self, port, sockets, delays, seed):
        self.actions = self.games = 0
        self._port, self._socket_count, self._delays = port, sockets, delays
        self._chance = random.Random(seed)
        self._http, self._followers, self._sockets = None, [], []

    async def sit_down(self):
        """Stops somewhere in the first game, so that tables are of all ages from the start."""
        created = await self._post("/api/tables", {"seats": [HERE, OPEN, OPEN, OPEN]})
        self._table, self._tokens = created["table"], {"S": created["token"]}
        for name in ("Ben", "Cleo", "Dev"):
            joined = await self._post(f"{self._path}/seats", {"name": name})
            self._table, self._tokens[joined["seat"]] = joined["table"], joined["token"]
        for _ in range(self._chance.randrange(_USUAL_ACTIONS)):
            if self._table["status"] != "finished":
                await self._send_action()
        await (self._rematch() if self._table["status"] == "finished" else self._follow())

    async def play_paced(self, start, seconds):
        """One action a second by the clock. One that goes out late is timed from when it should have gone."""
        start += self._chance.random()
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            await self._act(min(start + second, time.perf_counter()))
        await self._all_heard()

    async def play_flat_out(self, until):
        while (now := time.perf_counter()) < until:
            await self._act(now)
        await self._all_heard()

    def leave(self):
        for connection in (self._http, *self._sockets):
            connection.close()

    @property
    def _path(self):
        return f"/api/tables/{self._table['id']}"

    async def _act(self, due):
        for follower in self._followers:
            follower.expected.append((self._table["version"] + 1, due))
        await self._send_action()
        self.actions += 1
        if self._table["status"] == "finished":
            self.games += 1
            await self._all_heard()
            await self._rematch()

    async def _send_action(self):
        action, token = next_action(self._table, self._chance), self._tokens[self._table["turn"]]
        self._table = await self._post(f"{self._path}/actions", action, token)

    async def _rematch(self):
        self._table = await self._post(f"{self._path}/rematch", None, self._tokens["S"])
        await self._follow()

    async def _follow(self):
        for socket in self._sockets:
            socket.close()
        self._followers = [Follower(self._delays) for _ in range(self._socket_count)]
        tokens = iter(self._tokens.values())
        self._sockets = await asyncio.gather(
            *(Socket.open(self._port, self._table["id"], each.hear, next(tokens, None)) for each in self._followers)
        )

    async def _all_heard(self):
        while any(follower.expected for follower in self._followers):
            if any(socket.closed for socket in self._sockets):
                raise ConnectionResetError("The server closed a socket.")
            await asyncio.sleep(0.005)

    async def _post(self, path, body, token=""):
        if self._http is None or self._http.closed:  # The server closes one that has been idle for long.
            self._http = await Http.open(self._port)
        status, answer = await self._http.ask("POST", path, body, token)
        if status not in (200, 201):
            raise RuntimeError(f"{path} answered {status}: {answer.decode()}")
        # The turns come last and are most of the answer, and playing on doesn't need them.
        return from_json(answer.partition(b'"turns":')[0], allow_partial=True)


class Crowd:
    def __init__(self, port, tables, sockets_each):
        self.delays = []
        self.parties = [Party(port, sockets_each, self.delays, seed) for seed in range(tables)]

    @contextlib.asynccontextmanager
    async def seated(self):
        for first in range(0, len(self.parties), _SEATED_AT_ONCE):
            await _together(0, (party.sit_down() for party in self.parties[first : first + _SEATED_AT_ONCE]))
        yield self
        for party in self.parties:
            party.leave()

    async def play_paced(self, seconds):
        start = time.perf_counter() + 0.5
        await _together(seconds, (party.play_paced(start, seconds) for party in self.parties))

    async def play_flat_out(self, seconds):
        """The number of actions played."""
        before, until = self.actions, time.perf_counter() + seconds
        await _together(seconds, (party.play_flat_out(until) for party in self.parties))
        return self.actions - before

    @property
    def actions(self):
        return sum(party.actions for party in self.parties)

    @property
    def games(self):
        return sum(party.games for party in self.parties)


async def _together(seconds, work):
    await asyncio.wait_for(asyncio.gather(*work), seconds + PATIENCE)
