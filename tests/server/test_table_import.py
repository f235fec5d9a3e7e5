"""A browser brings a table to the server."""

import asyncio
import json

import pytest

from omba.browser import play
from omba.tables.tokens import digest, new_id
from tests.support.playing import BOT, ENDLESS, HERE, SHUFFLE, Visitor, client, refusal
from tests.support.serving import serve

ANA, BEN = {**HERE, "name": "Ana"}, {**HERE, "name": "Ben"}


@pytest.fixture(autouse=True)
def low_die(monkeypatch):
    monkeypatch.setattr(play, "fair_die", min)


class Browser:
    """One series in the worker's own Python, with a dictionary for its table store."""

    def __init__(self, *seats, **options):
        self.rows = {}
        made = self.ask("create_table", {"seats": seats or [ANA, BEN], **options})
        self.token, self.table = made["token"], made["table"]

    async def read(self, table_id):
        return json.dumps(self.rows.get(table_id))

    async def write(self, _expected, rows):
        self.rows.update({row["id"]: row for row in json.loads(rows)})
        return "stored"

    def ask(self, name, *arguments):
        async def asking():
            return await (await play.start(self, None))(name, json.dumps(arguments))

        return json.loads(asyncio.run(asking()))["value"]

    def act(self, action, **fields):
        body = {"version": self.table["version"], "action": action, **fields}
        self.table = self.ask("act", self.table["id"], self.token, body)

    def take_turn(self):
        self.act("roll")
        if self.table["roll"]:
            self.act("move", move=self.table["moves"][0]["move"])

    @property
    def row(self):
        return self.rows[self.table["id"]]

    def send(self, http, row, **query):
        return http.post("/api/page/tables", params=query, content=json.dumps(row), headers=self.headers)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}

    def carry(self, http, row=None, **query):
        answer = self.send(http, row or self.row, **query)
        assert answer.status_code == 201, answer.text
        return Visitor(http, self.token, answer.json())


def game_of(table):
    seats = [(seat["name"], seat["kind"], seat["wins"]) for seat in table["seats"]]
    return seats, [table[key] for key in ("id", "version", "game", "position", "turns", "roll", "moves", "status")]


def test_a_table_arrives_whole_in_the_middle_of_a_turn_and_goes_on(http):
    browser = Browser(cubes=3, reroll=True)
    browser.take_turn()
    browser.act("roll")
    host = browser.carry(http)
    assert game_of(host.look()) == game_of(browser.table)
    assert host.record() == browser.ask("record", browser.table["id"])
    assert len(host.step()["turns"]) == 2


def test_the_server_plays_a_bot_that_was_due(http):
    browser = Browser(ANA, BOT)
    row = browser.row
    host = browser.carry(http, {**row, "start": row["start"].replace(" S ", " N ")})
    assert [turn["seat"] for turn in host.wait_for_bots()["turns"]] == ["N"]


def test_a_repeat_changes_nothing_however_late_it_comes(http):
    browser = Browser()
    browser.take_turn()
    host = browser.carry(http)
    assert game_of(browser.carry(http).table) == game_of(host.table)
    for step in (host.step, host.step, lambda: host.act("undo"), lambda: host.act("undo")):
        step()
        assert game_of(browser.carry(http).look()) == game_of(host.table)


def test_a_browser_that_never_heard_the_answer_brings_what_it_has_played_since(http):
    browser = Browser()
    host = browser.carry(http)
    for step in (browser.take_turn, lambda: browser.act("undo"), lambda: browser.act("resign", seat="S")):
        step()
        host = browser.carry(http, replaces=host.table["version"])
        assert game_of(host.look()) == game_of(browser.table)


def test_a_copy_that_was_not_compared_with_the_latest_version_overwrites_nothing(http):
    browser = Browser()
    host = browser.carry(http)
    compared = host.table["version"]
    played = game_of(host.step())
    browser.take_turn()
    browser.take_turn()
    for query in ({}, {"replaces": compared}, {"replaces": 0}, {"replaces": browser.table["version"]}):
        assert game_of(browser.carry(http, **query).table) == game_of(host.look()) == played


def test_once_a_guest_has_come_the_host_cannot_rewrite_the_game(http):
    browser = Browser()
    browser.act("free", seat="N")
    host = browser.carry(http)
    host.invite("Mia")
    browser.act("seat_bot", seat="N")
    before = host.look()
    again = browser.carry(http, {**browser.row, "version": 99}, replaces=before["version"])
    assert game_of(again.look()) == game_of(before)


def test_a_series_keeps_its_score_and_its_next_game(http):
    browser = Browser()
    browser.act("resign", seat="S")
    first = browser.table["id"]
    browser.table = browser.ask("rematch", first, browser.token)
    second = browser.carry(http)
    assert (second.table["game"], [seat["wins"] for seat in second.table["seats"]]) == (2, [0, 1])
    assert browser.carry(http, browser.rows[first]).look()["rematch"] == second.table["id"]


def test_a_next_game_that_is_missing_or_is_another_s_is_left_out(http):
    for next_id in (new_id(), "\0", Visitor.host(http).table["id"]):
        browser = Browser()
        browser.act("resign", seat="S")
        assert browser.carry(http, {**browser.row, "rematch": next_id}).look()["rematch"] is None


def test_another_s_table_is_not_taken_over(http):
    other, browser = Visitor.host(http), Browser()
    before = game_of(other.table)
    assert refusal(browser.send(http, {**browser.row, "id": other.table["id"]})) == (403, "not_host")
    assert refusal(browser.send(http, {**browser.row, "host": digest(other.token)}))[1] == "bad_token"
    assert refusal(http.post("/api/page/tables", json=browser.row))[1] == "bad_token"
    assert game_of(other.look()) == before


def test_a_table_is_not_replaced_by_another_game_of_its_host(http):
    browser = Browser()
    browser.carry(http)
    assert refusal(browser.send(http, {**browser.row, "game": 2})) == (422, "invalid")


FORGED = {
    "id": ["", "short", "0000000000", "AAAAAAAAAA", "aaaa/aaaaa", "aaaa\0aaaaa", None],
    "version": [0, -1, 2**63, "one", 1.5],
    "game": [0, -1, 2**63],
    "takebacks": [-1, 2**63],
    "start": ["", "nonsense", "\ud800", "x" * 1000, ".,.,./.,.,./.,.,. S S 3", ".,.,./.,.,./.,.,. SWN S 3"],
    "turns": ["nonsense", "\ud800", "\0", "1:a1-b1", "9:-", "1:" + "a" * 5000, "1:- " * 1001, []],
    "roll": [0, 7, -1, 2**63],
    "dice": ["loaded"],
    "players": [[], [{}], None],
}
FORGED_PLAYER = {
    "seat": ["S", "W", "X"],
    "kind": ["guest", "bot", "open", "king"],
    "name": ["x" * 1000, "a\nb", "\0", "\ud800", None],
    "level": ["master", "", "cheat"],
    "holder": [None, digest("another"), "\ud800"],
    "earlier_wins": [-1, 2**63],
    "earlier_score": [-1, 2**63, "many"],
    "undo_floor": [-1, 2**63],
}


@pytest.mark.parametrize("field", [*FORGED, *FORGED_PLAYER])
def test_what_no_browser_could_have_played_is_refused_and_not_stored(http, field):
    browser = Browser()
    row = browser.row
    south, north = row["players"]
    changes = [{field: value} for value in FORGED.get(field, ())]
    changes += [{"players": [south, {**north, field: value}]} for value in FORGED_PLAYER.get(field, ())]
    for change in changes:
        answer = browser.send(http, {**row, **change})
        assert answer.status_code in (400, 409, 422), (change, answer.text)
        assert refusal(answer)[1]
    assert http.get(f"/api/tables/{row['id']}").status_code == 404


def test_a_browser_s_clock_and_counters_count_for_nothing(http):
    browser = Browser()
    odd = {"changed_at": 1e300, "waiting_since": -1e300, "seating": 2**63, "finished": True}
    assert browser.carry(http, {**browser.row, **odd}).step()["version"] == 2


def test_the_longest_game_fits_in_a_request(http):
    browser = Browser(start=ENDLESS, dice="entered")
    browser.act("roll", face=1)
    browser.act("move", move=SHUFFLE[0])
    row = browser.row
    turns = " ".join(row["turns"].replace(SHUFFLE[0], move) for move in SHUFFLE * 250)
    table = browser.carry(http, {**row, "turns": turns}).table
    assert (len(table["turns"]), table["status"]) == (1000, "finished")


def test_bringing_a_table_counts_as_making_one(tmp_path):
    with serve(tmp_path, table_rate="2/hour") as server, client(server.url) as http:
        Visitor.host(http)
        Browser().carry(http)
        late = Browser()
        assert refusal(late.send(http, late.row)) == (429, "too_often")
        assert refusal(http.post("/api/tables", json={"seats": [HERE, HERE]})) == (429, "too_often")
