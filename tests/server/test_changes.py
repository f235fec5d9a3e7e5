"""The page's protocol: changes in place of whole tables, and pings that read nothing."""

import contextlib
import json
import random
import sqlite3

import pytest

from omba.server.api import hub, sockets
from omba.storage.store import SqlStore
from tests.support.events import Club
from tests.support.page import data, message, refused, subscribed
from tests.support.playing import HERE, OPEN, Visitor, client, heard
from tests.support.serving import serve


def changed(table, change):
    return {**table, **change["fields"], "turns": table.get("turns", [])[: change["kept"]] + change["turns"]}


def changed_event(event, change):
    def edited(name):
        return [row for it in change[name] for row in (event[name][it[0] : it[1]] if isinstance(it, list) else [it])]

    return {**event, **change["fields"], "players": edited("players"), "pairings": edited("pairings")}


def act(socket, **action):
    socket.send(json.dumps({"id": 1, "action": action}))
    return message(socket)


def store(server, table_id, statement):
    """As another process would, whose notice is lost."""
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        database.execute(f"{statement} WHERE id = ?", [table_id])


def any_action(table, chance):
    if any(seat["can_undo"] for seat in table["seats"]) and chance.random() < 0.2:
        return "undo", {}
    if table["entered_face"] and table["roll"] and chance.random() < 0.3:
        return "correct", {"face": chance.choice([face for face in table["rolls"] if face != table["roll"]])}
    if table["roll"]:
        return "move", {"move": chance.choice(table["moves"])["move"]}
    return "roll", {"face": chance.choice(table["rolls"])}


def test_changes_add_up_to_the_table_through_undo_and_correction(http):
    host, chance, played = Visitor.host(http, HERE, HERE, HERE, dice="entered"), random.Random(1), set()
    key = host.table["id"].upper()
    with subscribed(http, "table", key, token=host.token) as own, subscribed(http, "table", key) as watcher:
        table, watched = changed({}, data(own)), changed({}, data(watcher))
        while table["status"] != "finished":
            action, fields = any_action(table, chance)
            played.add(action)
            answer = act(own, version=table["version"], action=action, **fields)
            assert answer["acted"]
            assert len(answer["data"]["turns"]) <= 1
            assert "start" not in answer["data"]["fields"]
            table = changed(table, answer["data"])
            assert table == host.look()
        while watched != table:
            watched = changed(watched, data(watcher))
    assert played == {"roll", "move", "undo", "correct"}


def test_presence_is_a_change_within_a_version_and_ends_with_its_subscription(http):
    host = Visitor.host(http, HERE, OPEN)
    with subscribed(http, "table", host.table["id"]) as socket:
        told = changed({}, data(socket))
        with subscribed(http, "table", host.table["id"], token=host.token) as own:
            change = data(socket)
            assert list(change["fields"]) == ["seats"]
            assert changed(told, change) == host.look() != told
            own.send('{"id": 1}')
            assert data(socket)["fields"] == {"seats": told["seats"]}


def test_an_action_that_the_public_route_would_refuse_changes_nothing(http):
    host = Visitor.host(http)
    with subscribed(http, "table", host.table["id"], token=host.token) as socket:
        data(socket)
        for nonsense in ("{", "[1]", b"\xff", '{"id": 2, "topic": "weather"}'):
            socket.send(nonsense)
        for action in (
            {"version": 9, "action": "roll"},
            {"version": 1, "action": "move", "move": "?"},
            {"version": "1", "action": "roll"},
            {"version": 1, "action": "roll", "spin": True},
            {},
        ):
            assert act(socket, **action) == {"id": 1, "acted": False}
    with subscribed(http, "table", host.table["id"], token="wrong") as socket:
        data(socket)
        assert not act(socket, version=1, action="roll")["acted"]
    assert host.look()["version"] == 1


def test_a_ping_reads_no_table(http, monkeypatch):
    with subscribed(http, "table", Visitor.host(http).table["id"]) as socket:
        data(socket)
        monkeypatch.delattr(SqlStore, "load")
        socket.send('{"ping": true}')
        assert heard(socket) == {"pong": True}


def test_a_page_gets_pongs_unasked_and_a_public_socket_does_not(http, monkeypatch):
    monkeypatch.setattr(sockets, "PONG_SECONDS", 0.01)
    host = Visitor.host(http)
    with host.watch() as public, subscribed(http, "table", host.table["id"]) as socket:
        data(socket)
        assert heard(socket) == {"pong": True}
        assert heard(public)["version"] == 1
        host.act("roll")
        assert heard(public)["version"] == 2


@pytest.mark.parametrize("player", [None, "p1"])
def test_changes_add_up_to_the_present_round_or_a_players_own_board_of_it(http, player):
    club = Club.of(http, 6)

    def catch_up(event):
        whole = club.look()
        now = [it for it in whole["pairings"] if it["round"] == whole["round"]]
        assert http.get(f"/api/page/events/{whole['id']}").json() == whole | {"pairings": now}
        own = [it for it in now if not player or player in it["games"][0]["seats"].values()]
        change = None
        while event != whole | {"pairings": own}:
            event = changed_event(event, change := data(socket))
        return event, change

    with subscribed(http, "event", club.event["id"], player=player) as socket:
        event, _ = catch_up({})
        club.begin(1)
        event, _ = catch_up(event)
        club.act("rename", player="p3", name="Ada")
        event, change = catch_up(event)
        assert [it["name"] for it in change["players"] + change["pairings"] if isinstance(it, dict)] == ["Ada"]
        club.act("end_round")
        club.seated(club.begin(2)[-1]["games"][0], "N").act("resign")
        catch_up(event)


def test_a_socket_has_only_so_many_subscriptions(http, monkeypatch):
    monkeypatch.setattr(sockets, "SUBSCRIPTIONS_LIMIT", 1)
    with subscribed(http, "games") as socket:
        socket.send('{"id": 2, "topic": "games"}')
        assert refused(socket) == "too_often"


def test_missed_versions_and_a_deletion_are_found_without_a_ping(tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "CHECK_SECONDS", 0.05)
    with serve(tmp_path, die=min) as server, client(server.url) as http:
        host, other = (Visitor.host(http, dice="entered") for _ in range(2))
        for visitor, faces in ((host, (1, 1)), (other, (1, 2, 1))):
            for face in faces:
                visitor.act("roll", face=face)
                visitor.step()
        with subscribed(http, "table", host.table["id"]) as socket:
            told = changed({}, data(socket))
            # As if the second move had been taken back, and the game had gone another way.
            turns = " ".join(turn["text"] for turn in other.table["turns"])
            store(server, host.table["id"], f"UPDATE omba_tables SET version = 10, turns = '{turns}'")
            change = data(socket)
            assert (change["kept"], len(change["turns"])) == (1, 2)
            assert changed(told, change) == host.look()
            store(server, host.table["id"], "DELETE FROM omba_tables")
            assert refused(socket) == "no_table"
