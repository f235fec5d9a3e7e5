import os
import signal
import sys

import psutil
import pytest

from omba import Record
from tests.support.playing import BOT, HERE, MASTER, Visitor, client
from tests.support.processes import has_ended, running
from tests.support.serving import serve, wait_until

SERVE = ("serve", "--port", "0")

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def engine_of(server):
    [child] = wait_until(psutil.Process(server.pid).children)
    return child


def is_warming_up(http):
    return http.get("/api/page/about").json()["warming_up"]


@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, *(pytest.param(stop, marks=pytest.mark.slow) for stop in (signal.SIGINT, signal.SIGTERM))]
)
def test_simple_bots_play_while_the_engine_compiles_and_it_ends_with_the_server(tmp_path, stop):
    with running(*SERVE, OMBA_WARM_UP="true", NUMBA_CACHE_DIR=str(tmp_path)) as (server, http):
        child = engine_of(server)
        waiting = Visitor.host(http, MASTER, HERE)
        assert Visitor.host(http, BOT, BOT, cubes=1).wait_for_bots()["status"] == "finished"
        assert is_warming_up(http)
        assert waiting.look()["turns"] == []
        os.killpg(server.pid, stop)
        assert server.communicate(timeout=20)[1] == ""
        wait_until(lambda: has_ended(child))


def test_an_engine_killed_in_a_turn_is_replaced_and_the_turn_is_played_once():
    with running(*SERVE) as (server, http):
        assert not psutil.Process(server.pid).children()
        first = Visitor.host(http, MASTER, HERE)
        wait_until(lambda: first.look()["turns"], seconds=120)
        assert not is_warming_up(http)

        child = engine_of(server)
        child.suspend()
        try:
            second = Visitor.host(http, MASTER, HERE)
            assert Visitor.host(http, BOT, HERE).wait_for_bots()["version"] == 2
        finally:
            child.kill()
        assert second.wait_for_bots()["version"] == 2
        assert len(Record.parse(second.record()).turns) == 1
        assert engine_of(server).pid != child.pid
        if sys.platform == "linux":
            mapped = [
                " ".join(it.path for it in psutil.Process(pid).memory_maps())
                for pid in (server.pid, engine_of(server).pid)
            ]
            assert ["numba" in paths for paths in mapped] == [False, True]


@pytest.mark.slow
def test_a_masters_turn_cut_short_by_kill_9_is_played_after_the_restart():
    with running(*SERVE) as (server, http):
        host = Visitor.host(http, MASTER, HERE)
        child = engine_of(server)
    wait_until(lambda: has_ended(child))
    with running(*SERVE) as (server, host.http):
        assert len(wait_until(lambda: host.look()["turns"], seconds=120)) == 1
        assert host.table["version"] == 2


def test_health_fails_while_the_engine_cannot_start_and_then_recovers_by_itself(tmp_path, monkeypatch):
    needed = tmp_path / "needed"
    monkeypatch.setattr("omba.server.bot_pool.warm_up", needed.read_bytes)
    with serve(tmp_path, warm_up=True) as server, client(server.url) as http:
        wait_until(lambda: "The engine fails" in http.get("/api/health").text)
        assert http.get("/api/health").status_code == 503
        needed.touch()
        wait_until(lambda: http.get("/api/health").status_code == 200)
