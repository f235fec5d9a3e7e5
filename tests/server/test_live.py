import contextlib
import json
import socket
import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed

from omba.server.api import sockets
from omba.tables.tokens import digest
from tests.support.playing import BOT, ENDLESS, HERE, OPEN, SHUFFLE, Visitor, heard, refusal, watch
from tests.support.serving import wait_until


def hear_until(watcher, version):
    tables = [heard(watcher)]
    while tables[-1]["version"] < version:
        tables.append(heard(watcher))
    return tables


def test_a_watcher_hears_the_table_and_each_change_but_no_token(http):
    host = Visitor.host(http, HERE, BOT, OPEN)
    with watch(http, host.table["id"].upper()) as watcher:
        assert heard(watcher) == host.table
        watcher.send(json.dumps({"token": host.token}))
        guest = host.invite()
        host.step(), host.step()
        tables = hear_until(watcher, host.wait_for_bots()["version"])
    versions = [table["version"] for table in tables]
    assert versions == sorted(set(versions))
    assert tables[-1] == host.table
    seen = json.dumps(tables) + host.record()
    assert not any(secret in seen for each in (host, guest) for secret in (each.token, digest(each.token)))


def test_a_ping_is_answered_with_the_table_and_nonsense_is_ignored(http):
    host = Visitor.host(http)
    with host.watch() as watcher:
        heard(watcher)
        for message in ("{", "[1]", b"\xff", '{"ping": true}'):
            watcher.send(message)
        assert heard(watcher) == host.table
        host.step()
        assert heard(watcher) == host.table


def test_a_ping_finds_what_another_process_stored(server, http):
    host = Visitor.host(http)
    with host.watch() as watcher:
        heard(watcher)
        with contextlib.closing(sqlite3.connect(server.database)) as database, database:
            database.execute("UPDATE omba_tables SET roll = 2, version = 2 WHERE id = ?", [host.table["id"]])
        watcher.send('{"ping": true}')
        table = heard(watcher)
        assert (table["version"], table["roll"]) == (2, 2)


def test_an_unknown_id_closes_with_4404(http):
    with watch(http, "aaaaaaaaaa") as watcher, pytest.raises(ConnectionClosed) as closed:
        heard(watcher)
    assert closed.value.rcvd.code == 4404


def test_a_watcher_that_stops_reading_is_dropped_and_holds_nobody_up(server, http, monkeypatch):
    monkeypatch.setattr(sockets, "SEND_PATIENCE", 0.5)
    host = Visitor.host(http, start=ENDLESS)
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        long_game = " ".join(f"1:{move}" for move in SHUFFLE * 225)
        database.execute("UPDATE omba_tables SET turns = ?, version = 2 WHERE id = ?", [long_game, host.table["id"]])
    host.look()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with host.watch(sock=narrow, max_queue=1, close_timeout=0) as stalled, host.watch(max_queue=None) as keen:
        stalled.send(json.dumps({"token": host.token}))
        wait_until(lambda: host.look()["seats"][0]["present"])
        for index in range(25):
            host.act("roll")
            host.act("move", move=SHUFFLE[index % 4])
        wait_until(lambda: not host.look()["seats"][0]["present"])
        assert hear_until(keen, host.table["version"])[-1]["turns"] == host.table["turns"]
        with pytest.raises(ConnectionClosed):
            hear_until(stalled, host.table["version"])


def test_play_and_live_updates_resume_when_a_locked_database_is_back(server, http):
    host = Visitor.host(http)
    with host.watch() as watcher:
        with contextlib.closing(sqlite3.connect(server.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            answer = host.attempt("roll")
        assert (refusal(answer), answer.headers["retry-after"]) == ((503, "busy"), "1")
        assert heard(watcher) == host.look()
        host.act("roll")
        assert heard(watcher) == host.table
