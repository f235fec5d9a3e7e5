"""The server seldom runs a full collection, so what it is done with must be freed by reference counts alone."""

import gc
import json
from collections import Counter

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.dice import LoadedDie
from tests.support.playing import HERE, OPEN, Visitor, client, heard, watch
from tests.support.serving import serve, wait_until

PACKAGES = ("omba.", "uvicorn.", "starlette.", "fastapi.", "sqlalchemy.", "websockets.server")
CONNECTIONS = {"HttpProtocol", "WebSocketProtocol", "ServerProtocol"}


def server_objects(objects):
    kinds = Counter(map(type, objects))
    return Counter({kind: count for kind, count in kinds.items() if str(kind.__module__).startswith(PACKAGES)})


def connections():
    return sum(count for kind, count in server_objects(gc.get_objects()).items() if kind.__name__ in CONNECTIONS)


def objects_in_cycles():
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        gc.collect()
        return server_objects(gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


@pytest.fixture
def without_collector():
    gc.disable()
    yield
    gc.enable()


def play(url):
    with client(url) as http:
        host = Visitor.host(http)
        with (
            host.watch() as socket,
            connect(f"ws{url.removeprefix('http')}/api/page/live", proxy=None, max_queue=None) as page,
        ):
            page.send(json.dumps({"id": 1, "topic": "table", "key": host.table["id"], "token": host.token}))
            assert "data" in heard(page)
            socket.send(json.dumps({"token": host.token}))
            assert host.attempt("move", move="nowhere").is_client_error
            version = host.play_out()["version"]
            while heard(socket)["version"] < version:
                pass
        http.post(f"{host.path}/rematch", headers=host.headers).raise_for_status()
        Visitor.host(http, HERE, OPEN).invite("Ben").look()
        with watch(http, "missing") as refused, pytest.raises(ConnectionClosed):
            heard(refused)


@pytest.mark.usefixtures("without_collector")
def test_a_game_and_its_sockets_leave_no_cycles(tmp_path, monkeypatch):
    # So that the server's periodic statements also run in both games.
    monkeypatch.setattr("omba.server.api.hub.CHECK_SECONDS", 0.02)
    monkeypatch.setattr("omba.server.push.notifier.POLL_SECONDS", 0.02)
    with serve(tmp_path, die=LoadedDie()) as server:
        gc.collect()
        others = connections()
        for _ in range(2):  # The first time, SQLAlchemy compiles its statements.
            gc.collect()
            play(server.url)
            wait_until(lambda: connections() <= others, every=0.1)
        assert objects_in_cycles() == {}
