"""Events for the fault script: a result and its points must be in step in all that any server ever says."""

import asyncio
import json
import secrets
from collections import Counter

PLAYERS = 5
"""An odd number, so that a bot plays too."""
ROUNDS, GAMES = 2, 2


def out_of_step(event):
    """What is wrong within one answer."""
    games = [game for pairing in event["pairings"] for game in pairing["games"]]
    wins = Counter(game["seats"][game["winner"]] for game in games if game["winner"])
    played = Counter(who for game in games if game["winner"] and not game["forfeit"] for who in game["seats"].values())
    playing = {who for game in games if not game["finished"] for who in game["seats"].values()}
    for player in event["players"]:
        if player["played"] != played[player["id"]]:
            yield f"{player['name']} has played {played[player['id']]} games, not {player['played']}"
        if (player["withdrawn"] or player["removed"]) and player["id"] in playing:
            yield f"{player['name']} has gone, and left a game unfinished"
        if player["points"] != wins[player["id"]]:
            yield f"{player['name']} has {player['points']} points for {wins[player['id']]} wins"
    if any(it["finished"] and len(it["games"]) < GAMES for it in event["pairings"]):
        yield "a pairing ended without all its games"
    seated = Counter(
        (pairing["round"], player) for pairing in event["pairings"] for player in pairing["games"][0]["seats"].values()
    )
    if any(count > 1 for count in seated.values()) or any(len(it["games"]) > GAMES for it in event["pairings"]):
        yield "a pairing or a game was made twice"


class FaultEvent:
    """One event. Every join, start of a round and action is sent twice at once, perhaps to different servers."""

    def __init__(self, club):
        self.id = None
        self.faults = set()
        self._club = club
        self._tokens = {}
        self._winners = {}
        self._shown = set()

    async def hold(self):
        created = await self._post("/api/events", {"name": "FaultClients", "rounds": ROUNDS, "games": GAMES})
        self.id = created["event"]["id"]
        self._path = f"/api/events/{self.id}"
        await asyncio.gather(*(self._join(f"Player {number}") for number in range(PLAYERS)))
        await asyncio.gather(self._play(created["token"]), self._club.watch(f"{self._path}/live", self._saw))
        final = await self._read_event()
        if self._shown != set(self._winners.items()):
            self.faults.add("the results that were shown aren't those of its tables")
        if (len(final["players"]), len(self._winners)) != (PLAYERS, ROUNDS * GAMES * (PLAYERS + 1) // 2):
            self.faults.add(f"it ended with {len(final['players'])} players and {len(self._winners)} games")

    async def _join(self, name):
        body = {"name": name, "key": secrets.token_hex(16)}
        for joined in await asyncio.gather(*(self._post(f"{self._path}/players", body) for _ in range(2))):
            self._tokens[joined["player"]] = joined["token"]

    async def _play(self, host):
        for number in range(1, ROUNDS + 1):
            starts = (self._post(f"{self._path}/rounds", {"round": number}, host) for _ in range(2))
            for event in await asyncio.gather(*starts):
                self._saw(event)
            first, *boards = [index for index, pairing in enumerate(event["pairings"]) if pairing["round"] == number]
            leaving = self._forfeit(event, first, host, "remove" if number == ROUNDS else "withdraw")
            await asyncio.gather(leaving, *(self._play_pairing(event, index) for index in boards))

    async def _forfeit(self, event, index, host, action):
        """South goes just as North resigns, so either may end the first game. Whoever withdrew then returns."""
        game = event["pairings"][index]["games"][0]
        south, north = game["seats"]["S"], game["seats"]["N"]
        senders = (host, host if action == "remove" else self._tokens[south])
        resignation = {"version": 1, "action": "resign"}
        await asyncio.gather(
            self._club.ask("POST", f"/api/tables/{game['table']}/actions", resignation, self._tokens[north], also=409),
            *(self._act(action, south, token) for token in senders),
        )
        games = (await self._read_event())["pairings"][index]["games"]
        for game in games:
            table = await self._club.get(f"/api/tables/{game['table']}")
            self._winners[table["id"]] = table["winner"]
            self._club.counts["forfeits"] += game["forfeit"]
            if game["forfeit"] != (table["winner"] == "N") or len(table["turns"]) != 1:
                self.faults.add(f"table {table['id']} didn't end by one resignation, as the event has it")
        if not games[-1]["forfeit"]:
            self.faults.add("a pairing went on after its player had gone")
        if action == "withdraw":
            await asyncio.gather(*(self._act("return", south, token) for token in senders))

    async def _act(self, action, player, token):
        self._saw(await self._post(f"{self._path}/actions", {"action": action, "player": player}, token))

    async def _play_pairing(self, event, index):
        for number in range(GAMES):
            if len(event["pairings"][index]["games"]) <= number:
                self.faults.add("a game ended without the next one appearing")
                return
            game = event["pairings"][index]["games"][number]
            tokens = {seat: self._tokens[player] for seat, player in game["seats"].items() if player}
            table = await self._club.play_at(game["table"], tokens)
            self._winners[table["id"]] = table["winner"]
            event = await self._read_event()
            if event["pairings"][index]["games"][number]["winner"] != table["winner"]:
                self.faults.add(f"table {table['id']} had a result that the event didn't have")

    async def _read_event(self):
        event = await self._club.get(self._path)
        self._saw(event)
        return event

    def _saw(self, event):
        self.faults.update(out_of_step(event))
        games = (game for pairing in event["pairings"] for game in pairing["games"])
        self._shown |= {(game["table"], game["winner"]) for game in games if game["finished"]}

    async def _post(self, path, body, token=""):
        return json.loads((await self._club.ask("POST", path, body, token))[1])
