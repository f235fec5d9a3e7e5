"""Running an event over HTTP, as clients would."""

import contextlib
import sqlite3
from dataclasses import dataclass, field

import httpx
from websockets.sync.client import connect

from tests.support.playing import Visitor


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def age(server, club, hours, tables_too=True):
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        values = hours * 3600, club.event["id"]
        database.execute("UPDATE omba_events SET changed_at = changed_at - ? WHERE id = ?", values)
        if tables_too:
            database.execute("UPDATE omba_tables SET changed_at = changed_at - ? WHERE event = ?", values)


@dataclass
class Club:
    """An event's host, who also knows every player's token."""

    http: httpx.Client
    token: str
    event: dict
    tokens: dict = field(default_factory=dict)

    @classmethod
    def of(cls, http, players, **options):
        answer = http.post("/api/events", json={"name": "Class 4b", "rounds": 2, "games": 2, **options})
        assert answer.status_code == 201, answer.text
        club = cls(http, **answer.json())
        for number in range(players):
            club.join(f"Pupil {number}")
        return club

    @property
    def path(self):
        return f"/api/events/{self.event['id']}"

    def post(self, part, body=None, token=None):
        return self.http.post(f"{self.path}/{part}", json=body, headers=bearer(token or self.token))

    def look(self):
        self.event = self.http.get(self.path).raise_for_status().json()
        return self.event

    def join(self, name, **fields):
        joined = self.http.post(f"{self.path}/players", json={"name": name, **fields}).raise_for_status().json()
        self.tokens[joined["player"]] = joined["token"]
        return joined["player"]

    def begin(self, number):
        self.event = self.post("rounds", {"round": number}).raise_for_status().json()
        return [pairing for pairing in self.event["pairings"] if pairing["round"] == number]

    def act(self, action, **fields):
        self.event = self.post("actions", {"action": action, **fields}).raise_for_status().json()
        return self.event

    def running(self):
        return [game for pairing in self.look()["pairings"] for game in pairing["games"] if not game["finished"]]

    def seated(self, game, seat):
        table = self.http.get(f"/api/tables/{game['table']}").raise_for_status().json()
        return Visitor(self.http, self.tokens[game["seats"][seat]], table)

    def resign_all(self):
        """South gives up every game of the round."""
        while games := self.running():
            for game in games:
                self.seated(game, "S").attempt("resign")

    def points(self):
        return {player["id"]: player["points"] for player in self.look()["players"]}

    def watch(self, http=None):
        return connect(f"ws://{(http or self.http).base_url.netloc.decode()}{self.path}/live", proxy=None)
