"""The Windows zip, extracted and run by its own Python. `make wine` runs these, and the usual tests leave them out."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import psutil
import pytest

from omba.game import Record
from tests.support.events import Club
from tests.support.playing import HERE, MASTER, Visitor, client, heard
from tests.support.serving import serve, wait_until

EXTRACTED = Path(sys.executable).parents[1]
OMBA = [sys.executable, "-m", "omba"]
PRESS_CTRL_C = """
import ctypes, os, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
ignore = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(lambda key: True)
kernel.SetConsoleCtrlHandler(ignore, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
os._exit(0)  # A usual exit would free the handler while it may be called.
"""
"""A key reaches only the programs of its own console, so this one joins the server's."""
READ_CONSOLE_MODE = """
import ctypes, msvcrt, sys
kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
with open("CONIN$", "r+b", buffering=0) as console:
    assert kernel.GetConsoleMode(msvcrt.get_osfhandle(console.fileno()), ctypes.byref(mode))
print(mode.value)
"""
CTRL_C, QUICK_EDIT = 0x01, 0x40


def omba(*arguments, code=0):
    result = subprocess.run([*OMBA, *arguments], capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert result.returncode == code, result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr if code else result.stdout


@contextlib.contextmanager
def running(*arguments):
    """`omba serve` in a console of its own, and a client."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*OMBA, "serve", *arguments]
    with subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, text=True, **pipes) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())
            assert url, process.stderr.read()
            with client(url[0]) as http:
                http.timeout = 120
                assert http.get("/api/health").status_code == 200
                yield process, http
        finally:
            process.kill()


def stop(process):
    children = psutil.Process(process.pid).children(recursive=True)
    subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(process.pid)], timeout=60, check=True)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == 0, errors
    assert "Traceback" not in errors
    wait_until(lambda: not any(child.is_running() for child in children))


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The addresses that a stand-in browser has been asked to open."""
    browser, visits = tmp_path / "browser.cmd", tmp_path / "visits"
    browser.write_text(f'@echo %1 >> "{visits}"\n')
    visits.touch()
    monkeypatch.setenv("BROWSER", str(browser))
    return lambda: visits.read_text().split()


@contextlib.contextmanager
def double_clicked(folder=EXTRACTED):
    """Omba.cmd as Explorer starts it. Its window is closed at the end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = f'cmd /c ""{folder / "Omba.cmd"}" "'
    with subprocess.Popen(command, cwd=folder, creationflags=subprocess.CREATE_NO_WINDOW, **pipes) as window:
        try:
            yield window
        finally:
            if window.poll() is None:
                programs = psutil.Process(window.pid).children(recursive=True)
                window.kill()
                for program in programs:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        program.kill()
                psutil.wait_procs(programs)


def said_before_pausing(window):
    said = b""
    while b"Press any key" not in said:
        more = window.stdout.read1()
        assert more, said
        said += more
    assert window.poll() is None
    return said.decode(errors="replace")


def test_a_teacher_double_clicks_twice_and_a_class_plays_its_first_round(tmp_path, monkeypatch, opened):
    def files():
        return {file: file.stat().st_mtime for file in EXTRACTED.rglob("*")}

    as_extracted = files()
    for name in ("OMBA_DATA_DIR", "OMBA_CACHE_DIR", "OMBA_WARM_UP", "NUMBA_CACHE_DIR"):
        monkeypatch.delenv(name)
    (tmp_path / "numpy.py").write_text("raise SystemExit('This belongs to another Python.')")
    for name, value in {"HOME": tmp_path, "PATH": tmp_path, "IOENCODING": "none"}.items():
        monkeypatch.setenv(f"PYTHON{name}", str(value))

    with double_clicked() as first, double_clicked() as second:
        wait_until(lambda: len(opened()) == 2, 180)
        (url,) = set(opened())
        wait_until(lambda: 0 in (first.poll(), second.poll()))
        with client(url) as http:
            http.timeout = 120
            assert 'name="omba-server" content="./"' in http.get("/").text
            assert http.get("/sw.js").headers["content-type"].startswith("text/javascript")
            assert http.get("/api/page/invite").json()["wifi"] == "off"

            club = Club.of(http, 3)
            club.begin(1)
            while games := club.running():
                for game in games:
                    for seat in (seat for seat, player in game["seats"].items() if player in club.tokens):
                        pupil = club.seated(game, seat)
                        if pupil.table["status"] != "finished" and pupil.table["turn"] == seat:
                            pupil.step()
            points = club.points()
            played = [game for pairing in club.event["pairings"] for game in pairing["games"]]
            kinds = [
                seat["kind"] for game in played for seat in Visitor(http, "", {"id": game["table"]}).look()["seats"]
            ]
            assert (len(played), kinds.count("bot")) == (4, 2)

    with double_clicked(), client(url) as club.http:
        wait_until(lambda: opened() == [url] * 3, 180)
        assert club.points() == points
    kept = Path(os.environ["LOCALAPPDATA"], "omba")
    assert (kept / "omba.db").exists()
    assert list(kept.glob("Cache/kernels/*.kernel"))
    assert files() == as_extracted


def test_a_double_click_inside_the_zip_says_to_extract_it(tmp_path):
    shutil.copy(EXTRACTED / "Omba.cmd", tmp_path)  # Explorer takes out only the file that was clicked.
    with double_clicked(tmp_path) as window:
        assert "Extract the zip first" in said_before_pausing(window)


def test_after_a_failure_the_window_stays_open_with_the_reason(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OMBA_DATA_DIR", str(tmp_path / "file/data"))
    with double_clicked() as window:
        assert "a folder that you can write to" in said_before_pausing(window)


def test_every_package_is_pinned_and_has_its_licence():
    pins = Path(__file__).parents[1].joinpath("constraints.txt").read_text().replace("_", "-").lower()
    notices = (EXTRACTED / "Licences.txt").read_text(encoding="utf-8")
    packages = {each.name: each.version for each in metadata.distributions(path=map(str, EXTRACTED.glob("app-*")))}
    unpinned = {name for name in packages if f"{name}=={packages[name]}".replace("_", "-").lower() not in pins}
    assert unpinned == {"omba", "colorama"}
    for name in [*packages, "python", "openssl", "vc14_runtime", "Pyodide", "preact"]:
        assert f"=\n{name} " in notices


def test_a_click_in_the_window_selects_nothing_while_the_server_runs(opened):
    with subprocess.Popen(OMBA, creationflags=subprocess.CREATE_NO_WINDOW) as server:
        try:
            with client(wait_until(opened, 120)[0]) as http:
                http.get("/api/health")
            mode = subprocess.check_output([sys.executable, "-c", READ_CONSOLE_MODE, str(server.pid)], timeout=60)
        finally:
            server.kill()
    assert int(mode) & (QUICK_EDIT | CTRL_C) == CTRL_C


def test_two_workers_are_refused_with_the_reason():
    refusal = omba("serve", "--port", "0", "--workers", "2", "--database", "postgresql://127.0.0.1:1/omba", code=2)
    assert "Windows serves with one worker" in refusal


def test_the_server_listens_on_after_an_accept_has_failed(tmp_path, monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(22, "The network name is no longer available", None, 64)]

    def fail_once(proactor, listener):
        if not failures:
            return accept(proactor, listener)
        failed = asyncio.get_running_loop().create_future()
        failed.set_exception(failures.pop())
        return failed

    monkeypatch.setattr(asyncio.IocpProactor, "accept", fail_once)
    with serve(tmp_path) as server, client(server.url) as http:
        assert http.get("/api/health").status_code == 200
    assert not failures


@pytest.mark.parametrize(("held", "wanted"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_taken_whichever_address_holds_it(held, wanted):
    with socket.create_server((held, 0)) as holder:
        assert "is taken" in omba("serve", "--host", wanted, "--port", str(holder.getsockname()[1]), code=2)


def test_a_running_server_is_backed_up_and_stopped_and_the_copy_serves(tmp_path):
    copy = str(tmp_path / "Игры и копии #1.db")
    with running("--port", "0") as (process, http):
        host = Visitor.host(http)
        table = host.step()
        assert subprocess.run([*OMBA, "backup", copy], capture_output=True, check=False).returncode == 0
        stop(process)
    with running("--port", "0", "--database", copy) as (process, http):
        kept = http.get(host.path).json()
        assert (kept["version"], kept["roll"]) == (table["version"], table["roll"])
        stop(process)


def test_a_duel_is_solved_twice_around_a_game_against_the_master_and_ctrl_c_stops_the_server():
    first = json.loads(omba("solve", "--cubes", "4", "--json"))
    with running("--port", "0") as (process, http):
        host = Visitor.host(http, HERE, MASTER, cubes=4)
        with host.watch() as live:
            assert heard(live)
        while host.table["status"] != "finished":
            wait_until(lambda: host.look()["status"] == "finished" or host.table["turn"] == "S", 300)
            if host.table["status"] != "finished":
                host.step()
        assert Record.parse(host.record()).turns
        # The master still has the table open.
        assert json.loads(omba("solve", "--cubes", "4", "--json"))["chances"] == first["chances"]
        stop(process)
