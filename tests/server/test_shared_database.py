"""Servers on one PostgreSQL."""

import contextlib
import json
import signal
import socket

import httpx
import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from omba import Record
from omba.storage import transactions
from tests.support.dice import LoadedDie
from tests.support.page import data, subscribed
from tests.support.playing import BOT, HERE, MASTER, Visitor, client, heard, refusal, watch
from tests.support.postgres import PASSWORD, run_sql
from tests.support.processes import has_ended, running
from tests.support.serving import serve, wait_until


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def start(tmp_path, database):
    """Each call starts another server, and gives a client of it."""
    with contextlib.ExitStack() as stack:

        def start(die=min):
            served = stack.enter_context(serve(tmp_path, database=database, die=die))
            return stack.enter_context(client(served.url))

        yield start


def listeners(database):
    query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
    return {pid for (pid,) in run_sql(database, query)}


def workers_of(server):
    children = psutil.Process(server.pid).children()
    with contextlib.suppress(psutil.NoSuchProcess):
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]
    return []


def test_a_move_on_one_server_is_heard_on_another(start, database):
    host = Visitor.host(start())
    with watch(start(), host.table["id"]) as watcher:
        heard(watcher)
        run_sql(database, "NOTIFY omba, 'not one of ours'")
        for _ in range(6):
            assert host.step() == heard(watcher)


def test_a_move_on_one_server_rings_on_another(start, database):
    host = Visitor.host(start())
    with subscribed(start(), "games", games={host.table["id"]: host.token}) as socket:
        wait_until(lambda: len(listeners(database)) == 2)
        assert data(socket) == []
        host.step()
        assert data(socket) == [host.table["id"]]


def test_a_change_that_was_never_announced_is_read_after_a_lost_connection(start, database):
    host = Visitor.host(start())
    [listener] = wait_until(lambda: listeners(database))
    with host.watch() as watcher:
        heard(watcher)
        run_sql(database, "UPDATE omba_tables SET roll = 4, version = 2")
        run_sql(database, f"SELECT pg_terminate_backend({listener})")
        assert heard(watcher)["roll"] == 4


def test_while_it_is_away_the_answer_is_503_and_then_play_presence_and_live_updates_resume(start, postgres, caplog):
    host, far = Visitor.host(start(), HERE, BOT), start()
    host.step()
    with watch(far, host.table["id"]) as watcher, host.watch() as own:
        assert heard(watcher) == heard(own) == host.table
        postgres.stop(crash=True)
        try:
            own.send(json.dumps({"token": host.token}))
            for answer in (host.attempt("resign"), far.get(host.path), far.get("/api/health")):
                assert (refusal(answer), answer.headers["retry-after"]) == ((503, "busy"), "1")
                assert PASSWORD not in answer.text
            with watch(far, host.table["id"]) as late, pytest.raises(ConnectionClosed, match="1013"):
                heard(late)
        finally:
            postgres.start()
        assert heard(watcher)["seats"][0]["present"]
        host.step()
        wait_until(lambda: heard(watcher)["version"] == 4)
    assert "games wait until it is back" in caplog.text
    assert "storing games again" in caplog.text
    assert PASSWORD not in caplog.text


def test_a_database_that_stops_answering_gets_503_and_its_late_commit_is_still_broadcast(start, database, monkeypatch):
    monkeypatch.setattr("omba.storage.database.BUSY_SECONDS", 60)  # The commit waits until the test frees the row.
    host = Visitor.host(start())
    wait_until(lambda: listeners(database))
    with host.watch() as watcher:
        heard(watcher)
        with psycopg.connect(database) as other, monkeypatch.context() as impatient:
            impatient.setattr(transactions, "REMOTE_PATIENCE", 1)
            other.execute("SELECT FROM omba_tables FOR UPDATE")
            assert refusal(host.attempt("roll")) == (503, "busy")
        assert heard(watcher)["version"] == 2
    assert refusal(host.attempt("roll")) == (409, "stale_version")


@pytest.mark.slow
def test_the_others_finish_the_tables_of_a_server_that_dies(start, database):
    with running("serve", "--port", "0", "--database", database) as (process, http):
        far = start(LoadedDie())  # With nothing but ones, four bots can go round in circles.
        tables = []
        while not run_sql(database, "SELECT id FROM omba_tables WHERE NOT finished"):
            process.send_signal(signal.SIGCONT)
            tables += [Visitor.host(http, BOT, BOT, BOT, BOT) for _ in range(3)]
            process.send_signal(signal.SIGSTOP)
    for table in tables:
        table.http = far
        assert table.wait_for_bots()["status"] == "finished"
        assert len(Record.parse(table.record()).turns) == table.table["version"] - 1


@pytest.mark.slow
def test_a_dead_worker_is_replaced_and_sigterm_stops_them_all_cleanly(database):
    with running("serve", "--port", "0", "--workers", "2", OMBA_DATABASE=database) as (server, http):
        host = Visitor.host(http)
        wait_until(lambda: len(listeners(database)) == 2)
        first, second = workers_of(server)
        first.kill()
        with client(str(http.base_url)) as host.http, host.watch() as watcher:
            heard(watcher)
            assert host.step() == heard(watcher)
            wait_until(lambda: has_ended(first) and len(workers_of(server)) == 2)
            family = psutil.Process(server.pid).children(recursive=True)
            assert second in family
            assert PASSWORD not in str([process.cmdline() for process in family])
            server.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                heard(watcher)
        [line] = server.communicate(timeout=20)[1].splitlines()
    assert f"Worker {first.pid} ended with code -9" in line
    assert server.returncode == 0
    wait_until(lambda: all(map(has_ended, family)))


@pytest.mark.slow
def test_a_frozen_database_cannot_keep_a_server_from_stopping(database):
    code = "from omba.server.hosting import runner; runner.STOPPING_SECONDS = 0.5; from omba.cli import main; main()"
    with (
        running("serve", "--port", "0", "--database", database, program=("-c", code)) as (server, http),
        contextlib.ExitStack() as thaw,
    ):
        query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'omba'"
        Visitor.host(http)
        for (pid,) in run_sql(database, query):
            with contextlib.suppress(psutil.NoSuchProcess):
                psutil.Process(pid).suspend()
                thaw.callback(psutil.Process(pid).resume)
        with contextlib.suppress(httpx.TimeoutException):
            http.get("/api/health", timeout=1)
        server.terminate()
        assert "Stopping took too long" in server.communicate(timeout=30)[1]


@pytest.mark.slow
def test_workers_and_their_engines_end_when_their_parent_is_killed(database):
    with running("serve", "--port", "0", "--workers", "2", OMBA_DATABASE=database) as (server, http):
        Visitor.host(http, MASTER, HERE)
        wait_until(lambda: any(worker.children() for worker in workers_of(server)))
        family = psutil.Process(server.pid).children(recursive=True)
        server.kill()
        wait_until(lambda: all(map(has_ended, family)))
    socket.create_server(("127.0.0.1", http.base_url.port)).close()
