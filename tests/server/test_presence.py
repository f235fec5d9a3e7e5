import contextlib
import json
from types import SimpleNamespace

import pytest

from omba.storage import cluster
from omba.storage.notifications import ATTENDEES_IN_A_NOTICE
from tests.support.playing import BOT, HERE, OPEN, Visitor, client, heard, watch
from tests.support.processes import running
from tests.support.serving import serve, wait_until


def present(table):
    return "".join(seat["seat"] for seat in table["seats"] if seat["present"])


@contextlib.contextmanager
def attending(visitor, http=None):
    with watch(http or visitor.http, visitor.table["id"], max_queue=None) as socket:
        socket.send(json.dumps({"token": visitor.token}))
        yield socket


@pytest.fixture(params=["one process", "two on PostgreSQL"])
def near_and_far(request, http):
    return (http, http) if request.param == "one process" else request.getfixturevalue("two_servers")


@pytest.fixture
def two_servers(tmp_path, postgres):
    database = postgres.new_database()
    with (
        serve(tmp_path, database=database) as one,
        serve(tmp_path, database=database) as other,
        client(one.url) as near,
        client(other.url) as far,
    ):
        yield near, far


def test_a_player_is_present_until_their_last_socket_closes_and_the_version_stays(near_and_far):
    near, far = near_and_far
    host = Visitor.host(near, HERE, BOT, OPEN, HERE)
    guest = host.invite()
    with host.watch() as watcher:
        assert present(heard(watcher)) == "W"
        with attending(guest, far):
            assert present(heard(watcher)) == "WN"
            with attending(guest, near), attending(host, near):
                assert present(heard(watcher)) == "SWNE"
            assert present(heard(watcher)) == present(host.look()) == "WN"
        table = heard(watcher)
    assert (present(table), table["version"]) == ("W", 2)


def test_a_wrong_or_repeated_token_shows_nobody_and_sends_nothing(http):
    host, stranger = Visitor.host(http, HERE, OPEN), Visitor.host(http)
    with host.watch() as socket:
        heard(socket)
        for token in (stranger.token, "", None, ["x"], "\ud800", host.token, host.token):
            socket.send(json.dumps({"token": token}))
        assert present(heard(socket)) == "S"
        with pytest.raises(TimeoutError):
            socket.recv(timeout=0.3)
        socket.send(json.dumps({"token": stranger.token}))
        assert present(heard(socket)) == ""


@pytest.mark.slow
def test_a_new_server_learns_who_is_present_and_forgets_those_of_a_killed_one(tmp_path, postgres, monkeypatch):
    database = postgres.new_database()
    with running("serve", "--port", "0", "--database", database) as (process, far), contextlib.ExitStack() as sockets:
        hosts = [Visitor.host(far) for _ in range(ATTENDEES_IN_A_NOTICE + 20)]
        for host in hosts:
            sockets.enter_context(attending(host))
        with serve(tmp_path, database=database) as server, client(server.url) as near:
            wait_until(lambda: all(present(near.get(host.path).json()) == "SN" for host in hosts))
            with watch(near, hosts[0].table["id"]) as watcher:
                assert present(heard(watcher)) == "SN"
                process.kill()
                monkeypatch.setattr(cluster, "ROLL_CALL_SECONDS", 0.1)
                assert present(heard(watcher)) == ""


def test_a_player_who_stays_never_fades(request, monkeypatch):
    def hear(sync, notice, hear=cluster._PresenceSync.hear):
        hear(sync, notice)
        if notice.checksum is not None:
            callers.append(notice.sender)

    now, callers = 0, []
    monkeypatch.setattr(cluster, "ROLL_CALL_SECONDS", 0.05)
    monkeypatch.setattr(cluster, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(cluster._PresenceSync, "hear", hear)
    near, far = request.getfixturevalue("two_servers")
    host = Visitor.host(near)
    with host.watch() as watcher:
        heard(watcher)
        with attending(host, far):
            assert present(heard(watcher)) == "SN"
            for _ in range(5):
                now += cluster.ROLL_CALL_SECONDS
                callers.clear()
                wait_until(lambda: sum(callers.count(server) > 1 for server in set(callers)) == 2)
            assert host.step() == heard(watcher)
            assert present(host.table) == "SN"


def test_a_coming_or_going_that_another_server_missed_puts_itself_right(request, monkeypatch):
    monkeypatch.setattr(cluster, "ROLL_CALL_SECONDS", 0.4)
    near, far = request.getfixturevalue("two_servers")
    host = Visitor.host(near, HERE, OPEN)
    guest = host.invite()
    with contextlib.ExitStack() as first, contextlib.ExitStack() as second:
        first.enter_context(attending(host, far))
        wait_until(lambda: present(host.look()) == "S")
        with monkeypatch.context() as deaf:
            deaf.setattr(cluster._PresenceSync, "hear", lambda *_: None)
            first.close()
            second.enter_context(attending(guest, far))
            wait_until(lambda: present(far.get(host.path).json()) == "N")
        wait_until(lambda: present(host.look()) == "N")
