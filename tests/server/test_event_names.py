"""Who sees an event's names, and that nothing is left of them once it is deleted."""

import contextlib
import io
import json
import sqlite3
import time
import zipfile
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from omba import OmbaError
from omba.cli.prune import prune
from omba.storage import sqlite, transactions
from omba.storage.database import database_url
from omba.storage.maintenance import back_up
from tests.support.events import Club, age, bearer
from tests.support.page import data, subscribed
from tests.support.playing import client
from tests.support.serving import serve, wait_until


def begun(http):
    club = Club.of(http, 4)
    return club, club.begin(1)[0]["games"][0]


def pages(club, game):
    table = f"/api/tables/{game['table']}"
    files = [f"{club.path}/{name}" for name in ("standings.csv", "games.csv", "records.zip")]
    return [club.path, f"/api/page/events/{club.event['id']}", *files, table, f"{table}/record"]


def sockets(club, game):
    return [f"{club.path}/live", f"/api/tables/{game['table']}/live"]


def topics(club, game):
    return [("event", club.event["id"]), ("table", game["table"]), ("boards", club.event["id"])]


def text_at(http, path, token=None):
    answer = http.get(path, headers=bearer(token) if token else {}).raise_for_status()
    if not path.endswith(".zip"):
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@contextlib.contextmanager
def listening(http, path, token=None):
    with connect(f"ws://{http.base_url.netloc.decode()}{path}", proxy=None) as socket:
        if token:
            socket.send(json.dumps({"token": token}))
        yield socket


def test_after_a_quiet_day_only_the_events_tokens_open_it(server, http, monkeypatch):
    club, game = begun(http)
    outsider, other_board = Club.of(http, 0).token, club.tokens[club.running()[1]["seats"]["S"]]
    age(server, club, 23)
    assert club.look()["open"]
    age(server, club, 2)
    for path in reversed(pages(club, game)):
        for headers in ({}, bearer(outsider)):
            answer = http.get(path, headers=headers)
            assert (answer.status_code, answer.json()["code"]) == (401, "bad_token"), path
        assert "Pupil" in text_at(http, path, club.token)
        assert "Pupil" in text_at(http, path, other_board)
    page = f"/api/page/events/{club.event['id']}"
    assert http.get(f"{page}/insights").status_code == 401
    assert http.post(f"{club.path}/players", json={"name": "Late"}).status_code == 401
    assert not json.loads(text_at(http, club.path, club.token))["open"]

    for path in sockets(club, game):
        with listening(http, path, other_board) as socket:
            assert game["table"] in socket.recv(10)
    monkeypatch.setattr("omba.server.api.sockets.TOKEN_SECONDS", 0)
    for path in sockets(club, game):
        with listening(http, path) as socket, pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
        assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4401, "bad_token")
    for topic in topics(club, game):
        with subscribed(http, *topic, token=other_board) as own, subscribed(http, *topic, token=outsider) as other:
            assert game["table"] in json.dumps(data(own))
            assert json.loads(other.recv(10)) == {"id": 1, "refused": "bad_token"}


def test_whatever_is_asked_of_a_locked_event_or_its_table_without_a_token_is_refused(server, http):
    club, game = begun(http)
    table = f"/api/tables/{game['table']}"
    age(server, club, 25)
    bodies = {
        f"{table}/seats": {},
        f"/api/page/tables/{game['table']}/seats": {},
        f"{table}/seats/S/token": None,
        f"{table}/actions": {"version": 1, "action": "roll"},
        f"{table}/rematch": None,
        f"{club.path}/rounds": {"round": 1},
        f"{club.path}/actions": {"action": "door", "open": True},
        f"{club.path}/players/p1/token": None,
    }
    for answer in [*(http.post(path, json=body) for path, body in bodies.items()), http.delete(club.path)]:
        assert (answer.status_code, answer.json()["code"]) == (401, "bad_token"), answer.url
    assert http.post(f"{table}/seats", json={}, headers=bearer(club.token)).json()["code"] == "no_open_seat"


def test_an_event_with_no_players_or_with_a_recent_move_stays_open(server, http):
    empty, (playing, _) = Club.of(http, 0), begun(http)
    age(server, empty, 100)
    age(server, playing, 100, tables_too=False)
    assert empty.look()["open"]
    assert playing.look()["open"]


@pytest.mark.parametrize("way", ["door", "round"])
def test_only_the_door_and_a_round_open_it_again(server, http, way):
    club, _ = begun(http)
    age(server, club, 25)
    club.act("rename", player="p1", name="Ada")
    club.act("end_round")
    assert http.get(club.path).status_code == 401
    club.act("door", open=True) if way == "door" else club.begin(2)
    assert club.look()["open"] == (way == "door")


def test_a_removed_players_token_opens_nothing_in_a_locked_event(server, http):
    club, game = begun(http)
    removed = game["seats"]["S"]
    token = club.tokens[removed]
    club.act("remove", player=removed)
    age(server, club, 25)
    answers = [http.get(path, headers=bearer(token)) for path in pages(club, game)]
    answers += [club.post("actions", {"action": "withdraw", "player": removed}, token)]
    answers += [club.post("players", {"name": "Again"}, token)]
    answers += [http.post(f"/api/page/tables/{game['table']}/seats", json={}, headers=bearer(token))]
    for answer in answers:
        assert (answer.status_code, answer.json().get("code")) == (401, "bad_token"), answer.url
    for topic in topics(club, game):
        with subscribed(http, *topic, token=token) as socket:
            assert json.loads(socket.recv(10)) == {"id": 1, "refused": "bad_token"}


@pytest.mark.parametrize("action", ["roll", "resign"])
def test_play_after_a_quiet_day_goes_on_and_leaves_the_event_locked(tmp_path, monkeypatch, action):
    with serve(tmp_path, die=min) as server, client(server.url) as http:
        club, game = begun(http)
        south = club.seated(game, "S")
        monkeypatch.setattr(time, "time", lambda now=time.time: now() + 25 * 3600)
        assert south.attempt(action).status_code == 200
        assert {http.get(path).status_code for path in pages(club, game)} == {401}
        assert not json.loads(text_at(http, club.path, club.token))["open"]


def test_a_removed_players_name_is_shown_only_to_the_host(http):
    club, game = begun(http)
    removed, partner = game["seats"]["S"], club.tokens[game["seats"]["N"]]
    club.act("rename", player=removed, name="Zebedee")
    assert "Zebedee" in json.dumps(club.act("remove", player=removed))
    for path in pages(club, game):
        assert "Zebedee" in text_at(http, path, club.token), path
        assert "Zebedee" not in text_at(http, path) + text_at(http, path, partner), path
    for path in sockets(club, game):
        with listening(http, path, club.token) as hosts, listening(http, path, partner) as partners:
            while "Zebedee" not in hosts.recv(10):
                pass
            assert "Zebedee" not in partners.recv(10)
    for topic in topics(club, game)[:2]:
        with subscribed(http, *topic, token=club.token) as hosts, subscribed(http, *topic, token=partner) as partners:
            assert "Zebedee" in json.dumps(data(hosts))
            assert "Zebedee" not in json.dumps(data(partners))
    places = http.post("/api/page/places", json={"games": [{"id": game["table"], "token": partner}]})
    joined = http.post(f"{club.path}/players", json={"name": "Late"})
    assert "Pupil" in places.text
    assert "Zebedee" not in places.text + joined.raise_for_status().text


@pytest.fixture
def careless(tmp_path, monkeypatch):
    """A server whose SQLite has `secure_delete` off by default, and a deleted copy of each name from earlier."""

    def connect_carelessly(*arguments, connect=sqlite.connect):
        connection = connect(*arguments)
        connection.execute("PRAGMA secure_delete = OFF").close()
        return connection

    monkeypatch.setattr(sqlite, "connect", connect_carelessly)
    with serve(tmp_path / "data", die=min) as server, client(server.url) as http:
        club, _ = begun(http)
        club.resign_all()
        with contextlib.closing(connect_carelessly(Path(server.database), "mode=rw")) as database:
            database.executescript("CREATE TABLE earlier AS SELECT players FROM omba_events; DROP TABLE earlier")
        yield server, club


def copies(server):
    return sum(Path(server.database + end).read_bytes().count(b"Pupil") for end in ("", "-wal"))


@pytest.mark.parametrize("way", ["host", "code", "age"])
def test_no_name_is_left_in_the_file_its_log_or_a_later_backup(careless, tmp_path, way):
    server, club = careless
    other = Club.of(club.http, 0)
    if way == "host":
        assert club.http.delete(club.path, headers=bearer(club.token)).status_code == 204
    elif way == "code":
        prune(event=club.event["id"].upper(), yes=True, database=server.database)
    else:
        age(server, club, 50)
        prune(older_than=1, unfinished=True, yes=True, database=server.database)
    back_up(database_url(server.database), tmp_path / "later.db")
    assert club.http.get(club.path).status_code == 404
    assert other.join("Ada")
    assert b"Pupil" not in (tmp_path / "later.db").read_bytes()
    assert copies(server) == 0


def test_names_that_a_long_read_still_needs_are_erased_after_it(careless, monkeypatch):
    server, club = careless
    monkeypatch.setattr(transactions, "_SECONDS_BETWEEN_ERASINGS", 0.05)
    with contextlib.closing(sqlite3.connect(server.database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM omba_events")
        assert club.http.delete(club.path, headers=bearer(club.token)).status_code == 204
    wait_until(lambda: copies(server) == 0)


def test_pruning_one_event_asks_first_and_names_an_unknown_code(server, http, capsys):
    club, _ = begun(http)
    prune(event=club.event["id"], database=server.database)
    assert capsys.readouterr().out == (
        f"Event {club.event['id']}, 'Class 4b', playing. Players: 4. Games: 2.\n"
        "Nothing was deleted. Add --yes to delete without being asked.\n"
    )
    assert club.look()["players"]
    with pytest.raises(OmbaError, match="has the code 'nope'"):
        prune(event="nope", yes=True, database=server.database)
