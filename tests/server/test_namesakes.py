"""Who is called what in an event."""

import contextlib
import io
import sqlite3
import zipfile

import pytest

from omba import Record
from omba.events.namesakes import free_name, unique_names
from tests.support.events import Club
from tests.support.page import data, subscribed
from tests.support.playing import Visitor, client
from tests.support.serving import serve

INVISIBLE = ["\u200b", "\u3164 \u2800", "\ufe0f\u2060", "\U000e0020", "\u0301", " "]


def names(club):
    return {it["id"]: it["name"] for it in club.look()["players"]}


def test_a_namesake_has_one_name_everywhere(http):
    club = Club.of(http, 0, rounds=1)
    first, second = club.join("Mia"), club.join("Mia")
    (pairing,) = club.begin(1)
    game = pairing["games"][0]
    assert names(club) == {first: "Mia", second: "Mia (2)"}
    seated = {seat: names(club)[player] for seat, player in game["seats"].items()}
    assert {it["seat"]: it["name"] for it in club.seated(game, "S").table["seats"]} == seated
    club.resign_all()
    for sheet in ("standings", "games"):
        assert "Mia (2)" in http.get(f"{club.path}/{sheet}.csv").text
    with zipfile.ZipFile(io.BytesIO(http.get(f"{club.path}/records.zip").content)) as archive:
        tags = Record.parse(archive.read(archive.namelist()[0])).tags
    assert {"S": tags["South"], "N": tags["North"]} == seated


def test_a_number_stays_as_others_come_and_go(http):
    club = Club.of(http, 0)
    ben, first, second = club.join("Ben"), club.join("Mia"), club.join("Mia")
    club.act("remove", player=first)
    for _ in range(2):
        club.act("rename", player=ben, name="Mia")
    last = club.join("mia\u200b")
    assert [names(club)[it] for it in (second, ben, last)] == ["Mia (2)", "Mia (3)", "mia\u200b (4)"]


def test_a_numbered_name_stays_within_the_limit():
    assert free_name("x" * 40, ["x" * 40]) == "x" * 36 + " (2)"


def test_namesakes_that_were_stored_are_told_apart():
    assert unique_names(["Zoë", "", "Zoe\u0308", "", "Zoe"]) == ["Zoë", "", "Zoe\u0308 (2)", "", "Zoe"]


def test_namesakes_that_were_stored_are_told_apart_at_their_tables_too(tmp_path):
    with serve(tmp_path) as server, client(server.url) as http:
        club = Club.of(http, 0)
        club.join("Mia"), club.join("Mia")
        (pairing,) = club.begin(1)
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        for rows in ("omba_events", "omba_tables"):
            database.execute(f"UPDATE {rows} SET players = replace(players, 'Mia (2)', 'Mia')")
    with serve(tmp_path) as server, client(server.url) as http:
        tags = Record.parse(http.get(f"/api/tables/{pairing['games'][0]['table']}/record").text).tags
    assert {tags["South"], tags["North"]} == {"Mia", "Mia (2)"}


def test_an_event_with_a_blank_name_has_none(http):
    assert Club.of(http, 0, name=" ").event["name"] == ""


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_an_invisible_name_is_refused_in_an_event_and_is_none_at_a_table(http, name):
    club = Club.of(http, 1)
    assert club.post("players", {"name": name}).status_code == 422
    assert club.post("actions", {"action": "rename", "player": "p1", "name": name}).status_code == 422
    seats = [{"kind": "here", "name": name}, {"kind": "here"}]
    invisible, unnamed = Visitor.host(http, seats=seats).table["seats"]
    assert invisible["name"] == unnamed["name"]


def test_a_board_names_the_rival_who_is_playing(http):
    club = Club.of(http, 1, rival="casual")
    club.begin(1)
    club.act("rival", rival="master")
    with subscribed(http, "boards", club.event["id"]) as socket:
        assert [it["rival"] for it in data(socket).values()] == ["casual"]


def test_a_class_at_a_deleted_event_spends_one_unknown_id(tmp_path):
    with serve(tmp_path, unknown_id_rate="2/hour") as server, client(server.url) as http:
        assert {http.get("/api/events/abcdefgh").status_code for _ in range(30)} == {404}
        assert [http.get(f"/api/events/abcdefg{end}").status_code for end in "jk"] == [404, 429]
