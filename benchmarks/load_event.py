"""A large event: players with the sockets that their pages keep, and projectors. Any error ends the run."""

import asyncio
import contextlib
import random
import time
from collections import defaultdict, deque

from pydantic_core import from_json

from benchmarks.client import Http, Socket
from benchmarks.load_tables import PATIENCE, PageSocket, next_action


class Projector:
    """Times each move, from when it was due until this screen has its position or a later one."""

    def __init__(self, delays):
        self.expected = defaultdict(deque)
        self._seen = {}
        self._delays = delays

    def hear(self, message):
        for table_id, board in from_json(message).get("boards", {}).items():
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
        self._tokens, self._sockets = {}, []

    @contextlib.asynccontextmanager
    async def paired(self):
        """Each pair has more games ahead than it can finish."""
        with contextlib.closing(await Http.open(self._port)) as http:
            created = await http.json("POST", "/api/events", {"rounds": 1, "games": 10})
            event_id = created["event"]["id"]
            self._path = f"/api/events/{event_id}"
            for number in range(self._player_count):
                joined = await http.json("POST", f"{self._path}/players", {"name": f"Player {number}"})
                self._tokens[joined["player"]] = joined["token"]
            began = time.perf_counter()
            self._event = await http.json("POST", f"{self._path}/rounds", {"round": 1}, created["token"])
            self.pairing_seconds = time.perf_counter() - began
        tokens = [*self._tokens.values(), *(None for _ in self._projectors)]
        self._sockets = await asyncio.gather(
            *(Socket.open(self._port, f"{self._path}/live", lambda _message: None, token) for token in tokens),
            *(Socket.open(self._port, f"/api/page/events/{event_id}/boards", it.hear) for it in self._projectors),
        )
        yield self
        for socket in self._sockets:
            socket.close()

    async def play_paced(self, seconds):
        """Every board rolls or moves once a second by the clock. Gives the number of actions."""
        start = time.perf_counter() + 2
        async with asyncio.timeout(seconds + PATIENCE):
            await asyncio.gather(*(self._play(index, start, seconds) for index in range(len(self._event["pairings"]))))
            while any(any(projector.expected.values()) for projector in self._projectors):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        if any(socket.closed for socket in self._sockets):
            raise ConnectionResetError("The server closed a socket.")
        return seconds * len(self._event["pairings"])

    async def _play(self, index, start, seconds):
        chance = random.Random(index)
        start += chance.random()
        with contextlib.closing(await Http.open(self._port)) as http:
            table, tokens, followers = await self._sit_down(http, self._event["pairings"][index])
            for second in range(seconds):
                await asyncio.sleep(start + second - time.perf_counter())
                due, path = min(start + second, time.perf_counter()), f"/api/page/tables/{table['id']}/actions"
                fields = (await http.json("POST", path, next_action(table, chance), tokens[table["turn"]]))["fields"]
                for projector in (
                    self._projectors if fields.get("position", table["position"]) != table["position"] else ()
                ):
                    projector.expect(table["id"], fields["position"], due)
                table |= fields
                if table["status"] == "finished":
                    self.games += 1
                    for follower in followers:
                        follower.socket.close()
                    event = await http.json("GET", self._path)
                    table, tokens, followers = await self._sit_down(http, event["pairings"][index])
        for follower in followers:
            follower.socket.close()

    async def _sit_down(self, http, pairing):
        game = pairing["games"][-1]
        tokens = {seat: self._tokens[player] for seat, player in game["seats"].items()}
        followers = [await PageSocket([]).open(self._port, game["table"], token) for token in tokens.values()]
        return await http.json("GET", f"/api/tables/{game['table']}"), tokens, followers
