"""A large event: players with the sockets that their pages keep, and projectors. Any error ends the run."""

import asyncio
import contextlib
import random
import time
from collections import defaultdict, deque

from pydantic_core import from_json

from benchmarks.client import Http, Page
from benchmarks.load_tables import PATIENCE, TablePage, next_action


class Projector:
    """Times each move, from when it was due until this screen has its position or a later one."""

    def __init__(self, delays):
        self.expected = defaultdict(deque)
        self._seen = {}
        self._delays = delays

    def hear(self, message):
        for table_id, board in from_json(message)["data"].items():
            self._seen[table_id] = board["position"], time.perf_counter()
            self._settle(table_id)

    def expect(self, table_id, position, due):
        """The screen may have it already, since the answer comes by another connection."""
        self.expected[table_id].append((position, due))
        self._settle(table_id)

    def _settle(self, table_id):
        position, seen_at = self._seen.get(table_id, (None, 0))
        expected = self.expected[table_id]
        while any(awaited == position and due <= seen_at for awaited, due in expected):
            self._delays.append(seen_at - expected.popleft()[1])


class EventLoad:
    def __init__(self, port, players, projectors):
        self.delays, self.games = [], 0
        self._port, self._player_count = port, players
        self._projectors = [Projector(self.delays) for _ in range(projectors)]
        self._tokens, self._followers, self._pages = {}, {}, []
        self._unaware, self._round = set(), 0

    @property
    def bytes_heard(self):
        return sum(page.socket.bytes_heard for page in self._pages)

    @contextlib.asynccontextmanager
    async def before_round(self, number):
        """The host has ended each earlier round at once. Each pair has more games ahead than it can finish."""
        with contextlib.closing(await Http.open(self._port)) as http:
            created = await http.json("POST", "/api/events", {"rounds": number, "games": 10})
            event_id, self._host = created["event"]["id"], created["token"]
            self._path, self._round = f"/api/events/{event_id}", number
            for index in range(self._player_count):
                joined = await http.json("POST", f"{self._path}/players", {"name": f"Player {index}"})
                self._tokens[joined["player"]] = joined["token"]
            for earlier in range(1, number):
                await http.json("POST", f"{self._path}/rounds", {"round": earlier}, self._host)
                await http.json("POST", f"{self._path}/actions", {"action": "end_round"}, self._host)
        await asyncio.gather(
            *(self._attend(event_id, player) for player in self._tokens),
            *(self._project(event_id, projector) for projector in self._projectors),
        )
        yield self
        for page in self._pages:
            page.socket.close()

    async def begin_round(self):
        """The seconds from the host's request until the last player has heard of the round."""
        self._unaware = set(self._tokens)
        with contextlib.closing(await Http.open(self._port)) as http:
            began = time.perf_counter()
            event = await http.json("POST", f"{self._path}/rounds", {"round": self._round}, self._host)
        self._pairings = [it for it in event["pairings"] if it["round"] == self._round]
        async with asyncio.timeout(PATIENCE):
            while self._unaware:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return self._last_heard_at - began

    async def play_paced(self, seconds):
        """Every board rolls or moves once a second by the clock. Gives the number of actions."""
        start = time.perf_counter() + 2
        async with asyncio.timeout(seconds + PATIENCE):
            await asyncio.gather(*(self._play(index, start, seconds) for index in range(len(self._pairings))))
            while any(any(projector.expected.values()) for projector in self._projectors):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        if any(page.socket.closed for page in self._pages):
            raise ConnectionResetError("The server closed a socket.")
        return seconds * len(self._pairings)

    async def _attend(self, event_id, player):
        def hear(message):
            if player in self._unaware and from_json(message)["data"]["fields"].get("round") == self._round:
                self._unaware.remove(player)
                self._last_heard_at = time.perf_counter()

        self._pages.append(page := await Page.open(self._port))
        self._followers[player] = TablePage(page, [])
        await page.subscribe(hear, topic="event", key=event_id, token=self._tokens[player], player=player)

    async def _project(self, event_id, projector):
        self._pages.append(page := await Page.open(self._port))
        await page.subscribe(lambda _message: None, topic="event", key=event_id)
        await page.subscribe(projector.hear, topic="boards", key=event_id)

    async def _play(self, index, start, seconds):
        chance = random.Random(index)
        start += chance.random()
        game = self._pairings[index]["games"][-1]
        with contextlib.closing(await Http.open(self._port)) as http:
            table = await self._sit_down(http, game["table"], game["seats"])
            for second in range(seconds):
                await asyncio.sleep(start + second - time.perf_counter())
                due, mover = min(start + second, time.perf_counter()), self._followers[game["seats"][table["turn"]]]
                if not (fields := await mover.act(next_action(table, chance))):
                    raise RuntimeError("An action was refused.")
                for projector in self._projectors if fields["position"] != table["position"] else ():
                    projector.expect(table["id"], fields["position"], due)
                table |= fields
                if table["status"] == "finished":
                    self.games += 1
                    table = await self._sit_down(http, table["rematch"], game["seats"])

    async def _sit_down(self, http, table_id, seats):
        for player in seats.values():
            await self._followers[player].follow(table_id, self._tokens[player])
        return await http.json("GET", f"/api/tables/{table_id}", token=self._tokens[seats["S"]])
