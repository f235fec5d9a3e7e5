"""Many tables of four people, who play real games and then a rematch, as the page does."""

import asyncio
import contextlib
import random
import time
from collections import deque

from pydantic_core import from_json

from benchmarks.client import BusyError, Http, Page
from tests.support.playing import HERE, OPEN

PATIENCE = 60
_USUAL_ACTIONS = 75
_SEATED_AT_ONCE = 40
_IDLE_SECONDS = 60
"""The server closes an idle connection after 75, and a request sent just then would be lost."""
_RETRY_SECONDS = 0.5


def next_action(table, chance):
    """Roll, or make any legal move."""
    action = {"action": "move", "move": chance.choice(table["moves"])["move"]} if table["roll"] else {"action": "roll"}
    return {"version": table["version"], **action}


class TablePage:
    """A page at a table. Times each action, from when it was due until it has that version or a later one."""

    def __init__(self, page, delays):
        self.page = page
        self.expected = deque()
        self._delays = delays
        self._subscription, self._fields = None, {}

    async def follow(self, table_id, token):
        if self._subscription:
            self.page.unsubscribe(self._subscription)
            self._subscription = None
        self._subscription = await self.page.subscribe(self._hear, topic="table", key=table_id, token=token)

    async def act(self, action):
        """The table's fields after it, or None if the socket refused."""
        return self._fields if await self.page.act(self._subscription, action) else None

    def _hear(self, message):
        self._fields |= from_json(message)["data"]["fields"]
        while self.expected and self.expected[0][0] <= self._fields["version"]:
            self._delays.append(time.perf_counter() - self.expected.popleft()[1])


class TablePlayers:
    """A host and three guests. The first four of `sockets` are theirs and show their tokens; any more just watch."""

    def __init__(self, port, sockets, delays, seed):
        self.actions = self.games = self.retries = 0
        self._port, self._socket_count, self._delays = port, sockets, delays
        self._chance = random.Random(seed)
        self._http, self._used_at, self.followers = None, 0.0, []

    async def sit_down(self, actions):
        """Stops somewhere in the first game, so that tables are of all ages from the start."""
        created = await self._post("/api/tables", {"seats": [HERE, OPEN, OPEN, OPEN]})
        self._table, self._tokens = created["table"], {"S": created["token"]}
        for name in ("Ben", "Cleo", "Dev"):
            joined = await self._post(f"{self._path}/seats", {"name": name})
            self._table, self._tokens[joined["seat"]] = joined["table"], joined["token"]
        for _ in range(self._chance.randrange(actions)):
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
        for connection in (self._http, *(follower.page.socket for follower in self.followers)):
            connection.close()

    @property
    def _path(self):
        return f"/api/tables/{self._table['id']}"

    async def _act(self, due):
        for follower in self.followers:
            follower.expected.append((self._table["version"] + 1, due))
        await self._send_action()
        self.actions += 1
        if self._table["status"] == "finished":
            self.games += 1
            await self._all_heard()
            await self._rematch()

    async def _send_action(self):
        action, seat = next_action(self._table, self._chance), self._table["turn"]
        mover = dict(zip(self._tokens, self.followers, strict=False)).get(seat)
        fields = mover and await mover.act(action)
        self._table |= fields or await self._post(f"{self._path}/actions", action, self._tokens[seat])

    async def _rematch(self):
        self._table = await self._post(f"{self._path}/rematch", None, self._tokens["S"])
        await self._follow()

    async def _follow(self):
        while len(self.followers) < self._socket_count:
            self.followers.append(TablePage(await Page.open(self._port), self._delays))
        tokens, table_id = iter(self._tokens.values()), self._table["id"]
        await asyncio.gather(*(self._patiently(it.follow, table_id, next(tokens, "")) for it in self.followers))

    async def _all_heard(self):
        while any(follower.expected for follower in self.followers):
            if any(follower.page.socket.closed for follower in self.followers):
                raise ConnectionResetError("The server closed a socket.")
            await asyncio.sleep(0.005)

    async def _post(self, path, body, token=""):
        if self._http and time.monotonic() - self._used_at > _IDLE_SECONDS:
            self._http.close()
            self._http = None
        if self._http is None or self._http.closed:
            self._http = await Http.open(self._port)
        self._used_at = time.monotonic()
        return await self._patiently(self._http.json, "POST", path, body, token)

    async def _patiently(self, attempt, *arguments):
        """Tries again if the server is busy. The wait counts in the delays, which run by the clock."""
        while True:
            with contextlib.suppress(BusyError):
                return await attempt(*arguments)
            self.retries += 1
            await asyncio.sleep(_RETRY_SECONDS)


class TableLoad:
    def __init__(self, port, tables, sockets_each):
        self.delays = []
        self.parties = [TablePlayers(port, sockets_each, self.delays, seed) for seed in range(tables)]

    @contextlib.asynccontextmanager
    async def seated(self, actions=_USUAL_ACTIONS):
        """Each table has played fewer than that many actions."""
        for first in range(0, len(self.parties), _SEATED_AT_ONCE):
            await _together(0, (party.sit_down(actions) for party in self.parties[first : first + _SEATED_AT_ONCE]))
        yield self
        for party in self.parties:
            party.leave()

    async def play_paced(self, seconds):
        """The number of actions played."""
        start = time.perf_counter() + 0.5
        await _together(seconds, (party.play_paced(start, seconds) for party in self.parties))
        return seconds * len(self.parties)

    async def play_flat_out(self, seconds):
        """The number of actions played."""
        before, until = self.actions, time.perf_counter() + seconds
        await _together(seconds, (party.play_flat_out(until) for party in self.parties))
        return self.actions - before

    @property
    def actions(self):
        return sum(party.actions for party in self.parties)

    @property
    def retries(self):
        return sum(party.retries for party in self.parties)

    @property
    def followers(self):
        return [follower for party in self.parties for follower in party.followers]

    @property
    def games(self):
        return sum(party.games for party in self.parties)


async def _together(seconds, work):
    await asyncio.wait_for(asyncio.gather(*work), seconds + PATIENCE)
