import contextlib
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from omba.folders import data_folder
from omba.game import Record
from tests.support.playing import BOT, ENDLESS, SHUFFLE, Visitor, client
from tests.support.postgres import free_port
from tests.support.processes import running
from tests.support.serving import serve, wait_until

OMBA = [sys.executable, "-m", "omba"]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell script")


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """The addresses that a stand-in browser has been asked to open."""
    browser, visits = tmp_path / "browser", tmp_path / "visits"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{visits}"\n')
    browser.chmod(0o755)
    visits.touch()
    monkeypatch.setenv("BROWSER", str(browser))
    return lambda: visits.read_text().split()


@pytest.fixture(autouse=True)
def usual_port():
    """Keeps the tests off the default port, where the developer's own server may be."""
    port = free_port()
    data_folder().mkdir()
    (data_folder() / "omba.db.port").write_text(str(port))
    return port


def interrupt(process):
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=20)[1]
    assert process.returncode == 0
    assert "Traceback" not in errors
    return errors


def complaint(*arguments):
    result = subprocess.run([*OMBA, *arguments], capture_output=True, text=True, timeout=30, check=False)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result.stderr
    return result.stderr


def test_run_twice_it_opens_the_running_server(opened, usual_port):
    url = f"http://127.0.0.1:{usual_port}/"
    with running() as (process, http):
        wait_until(opened)
        second = subprocess.run(OMBA, capture_output=True, text=True, timeout=30, check=True)
        assert second.stdout == f"Omba is already running at {url}\n"
        assert opened() == [url, url]
        with Visitor.host(http).watch():
            interrupt(process)


@pytest.mark.parametrize(("arguments", "switch"), [([], "off"), (["serve"], None)])
@pytest.mark.slow
def test_only_plain_omba_has_the_wifi_switch(arguments, switch):
    with running(*arguments) as (_, http):
        assert http.get("/api/page/invite").json() == {"urls": [], "wifi": switch, "reachable": False}


@pytest.mark.slow
def test_it_moves_when_its_port_is_taken_says_so_and_then_keeps_to_the_new_one(tmp_path, opened, usual_port):
    with serve(tmp_path, port=usual_port), running("serve") as (process, http):
        moved_to = http.base_url.port
        assert f"Port {usual_port} is taken, so Omba moved to {moved_to}" in interrupt(process)
    with running("serve") as (process, http):
        assert http.base_url.port == moved_to
        assert "taken" not in interrupt(process)
    assert opened() == []


def early_complaint(omba, *arguments):
    """One that comes before the server takes over the logging of its process."""
    result = omba(*arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1), result.err
    return result.err


def test_an_explicit_port_that_is_taken_exits_with_2(omba, usual_port):
    with socket.create_server(("127.0.0.1", usual_port)):
        assert f"Port {usual_port} is taken" in early_complaint(omba, "serve", "--port", str(usual_port))


def test_more_than_one_worker_on_sqlite_is_refused_with_the_reason():
    assert "can't tell a process of another's moves" in complaint("serve", "--workers", "2")
    assert not (data_folder() / "omba.db").exists()


def test_a_wrong_setting_is_named(omba, monkeypatch):
    assert "--port" in early_complaint(omba, "serve", "--port", "70000")
    monkeypatch.setenv("OMBA_TABLE_RATE", "lots")
    assert "OMBA_TABLE_RATE: write a rate like" in early_complaint(omba, "serve")


def test_a_data_folder_that_cannot_be_written_says_what_to_do(tmp_path, monkeypatch):
    folder = tmp_path / "read-only"
    folder.mkdir(0o555)
    if os.access(folder, os.W_OK):  # Permissions don't stop root, but a file in the way does.
        folder = tmp_path / "visits" / "data"
    monkeypatch.setenv("OMBA_DATA_DIR", str(folder))
    assert "set OMBA_DATA_DIR to a folder that you can write to" in complaint("serve", "--port", "0")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a browser")
def test_without_a_browser_it_says_what_to_do_and_serves(monkeypatch):
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with running() as (process, http):
        assert f"Open {http.base_url} in one yourself" in interrupt(process)


def test_help_imports_nothing_of_the_server():
    command = [sys.executable, "-X", "importtime", "-m", "omba", "serve", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "omba.cli.serve" in imports
    assert not re.search("fastapi|sqlalchemy|uvicorn|omba.server", imports)


def shuffle_until_killed(people):
    with contextlib.suppress(httpx.TransportError):
        while True:
            if people.table["roll"]:
                people.act("move", move=SHUFFLE[len(people.table["turns"]) % 4])
            else:
                people.act("roll", face=1)


def bots_cut_short(path):
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        return database.execute("SELECT id FROM omba_tables WHERE bot_due_at IS NOT NULL").fetchall()


@pytest.mark.slow
def test_kill_9_loses_no_acknowledged_action_and_the_bots_play_on():
    bots = []
    with serve(data_folder()) as server, client(server.url) as http:
        people = Visitor.host(http, start=ENDLESS, dice="entered")
    while len(bots) < 9 or not bots_cut_short(server.database):
        with running("serve") as (process, http), ThreadPoolExecutor() as pool:
            acknowledged, people.http = people.table, http
            assert people.look()["version"] - acknowledged["version"] in (0, 1)
            assert people.table["turns"][: len(acknowledged["turns"])] == acknowledged["turns"]
            playing = pool.submit(shuffle_until_killed, people)
            wait_until(lambda before=acknowledged: people.table["version"] > before["version"] + 5)
            bots += [Visitor.host(http, BOT, BOT, BOT, BOT) for _ in range(3)]
            process.kill()
            playing.result()
    with serve(data_folder()) as server, client(server.url) as http:
        assert http.get(people.path).json()["version"] >= people.table["version"] > 1
        for bot in bots:
            bot.http = http
            assert bot.wait_for_bots()["status"] == "finished"
            assert len(Record.parse(bot.record()).turns) == bot.table["version"] - 1
