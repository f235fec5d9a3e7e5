"""What can befall the file, before a server starts and under a running one."""

import contextlib
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path, PureWindowsPath

import psutil
import pytest

from omba import OmbaError
from omba.folders import data_folder
from omba.storage.database import database_url, open_database
from omba.storage.maintenance import back_up
from omba.storage.schema import tables
from omba.storage.sqlite import reading, uri
from tests.support.playing import HERE, Visitor, client
from tests.support.processes import running
from tests.support.serving import serve

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody take an open file away")

PAGE = 4096
NEW_TABLE = {"seats": [HERE, HERE]}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refusal(file):
    before = contents(file.parent)
    with pytest.raises(OmbaError) as caught:
        open_database(database_url(str(file)))
    assert contents(file.parent) == before
    assert str(file) in str(caught.value)
    return str(caught.value)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bytes of a database with a few pages of tables."""
    folder = tmp_path_factory.mktemp("played")
    with serve(folder) as server, client(server.url) as http:
        for _ in range(30):
            Visitor.host(http, HERE, HERE)
    assert sorted(contents(folder)) == ["omba.db", "omba.db.lock"]
    return (folder / "omba.db").read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: bytes(PAGE) + whole[PAGE:],
        lambda whole: whole[:-PAGE] + bytes(PAGE),
        lambda whole: whole[:-PAGE],
        lambda whole: whole[:-10],
    ],
)
def test_a_damaged_file_is_named_with_the_remedy(tmp_path, played, damage):
    (tmp_path / "omba.db").write_bytes(damage(played))
    message = refusal(tmp_path / "omba.db")
    assert "is damaged" in message
    assert "put a backup in its place" in message


def test_a_read_only_file_is_named_and_can_be_read_and_gets_no_log(played):
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        file = Path(folder, "omba.db")
        file.write_bytes(played)
        back_up(database_url(str(file)), Path(folder, "first.db"))
        file.chmod(0o444)
        file.parent.chmod(0o777)
        if os.geteuid() == 0:  # Permissions don't stop root.
            os.seteuid(65534)
            stack.callback(os.seteuid, 0)
        assert f"{file} is read-only" in refusal(file)
        with contextlib.closing(reading(file)) as connection:
            assert connection.execute(f"SELECT count(*) FROM {tables.name}").fetchone() == (30,)
        assert sorted(contents(file.parent)) == ["first.db", "omba.db"]


@pytest.mark.parametrize(("take", "word"), [(Path.unlink, "missing"), (lambda file: os.truncate(file, 0), "empty")])
@pytest.mark.slow
def test_a_file_taken_from_a_server_fails_health_and_its_log_outlives_the_stop_and_the_next_start(take, word):
    file = data_folder() / "omba.db"
    with running("serve", "--port", "0") as (server, http):
        Visitor.host(http, HERE, HERE)
        take(file)
        log = Path(f"{file}-wal").read_bytes()
        assert http.post("/api/tables", json=NEW_TABLE).status_code == 503
        assert http.get("/api/health").status_code == 503
        server.terminate()
        assert f"{file} or its log was deleted, emptied" in server.communicate(timeout=20)[1]
    assert f"is {word}, but its log omba.db-wal is there" in refusal(file)
    assert Path(f"{file}-wal").read_bytes() == log


@pytest.mark.parametrize("deleted", ["omba.db", "omba.db-wal", "omba.db*"])
def test_the_games_of_a_deleted_file_are_rescued(tmp_path, played, deleted):
    (tmp_path / "omba.db").write_bytes(played)
    with serve(tmp_path) as server, client(server.url) as http:
        host = Visitor.host(http, HERE, HERE)
        table = host.act("roll")
        for file in tmp_path.glob(deleted):
            file.unlink()
        assert http.get("/api/health").status_code == 503
    [rescued] = tmp_path.glob("omba.db.rescued-*")
    with serve(tmp_path, database=str(rescued)) as server, client(server.url) as host.http:
        assert host.look()["version"] == table["version"]


def test_a_file_that_is_put_back_is_served_again(tmp_path):
    with serve(tmp_path) as server, client(server.url) as http:
        host = Visitor.host(http, HERE, HERE)
        moved = shutil.move(server.database, tmp_path / "elsewhere")
        assert http.get("/api/health").status_code == 503
        shutil.move(moved, server.database)
        assert http.get("/api/health").status_code == 200
        assert host.act("roll")["version"] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_health_fails_while_nothing_can_be_written():
    with running("serve", "--port", "0") as (server, http):
        process = psutil.Process(server.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
        assert http.post("/api/tables", json=NEW_TABLE).status_code == 503
        assert http.get("/api/health").status_code == 503
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        assert http.get("/api/health").status_code == 200


def test_a_second_server_is_refused_until_the_first_has_gone():
    with running("serve", "--port", "0"), pytest.raises(OmbaError, match="in use by another Omba server"):
        serve(data_folder()).__enter__()
    with serve(data_folder()) as server, client(server.url) as http:
        assert http.get("/api/health").status_code == 200


def test_windows_paths_become_addresses_that_sqlite_takes(tmp_path):
    assert uri(PureWindowsPath(r"C:\My games\omba.db"), "mode=ro") == "file:///C:/My%20games/omba.db?mode=ro"
    assert uri(PureWindowsPath(r"\\nas\games\omba.db"), "mode=ro") == "file:////nas/games/omba.db?mode=ro"
    sqlite3.connect(uri(PureWindowsPath(f"/{tmp_path}/omba.db"), "mode=rwc"), uri=True).close()
    assert (tmp_path / "omba.db").exists()


def test_damage_met_while_serving_is_logged_with_the_remedy_and_fails_health(tmp_path, played, caplog):
    file = tmp_path / "omba.db"
    file.write_bytes(played)
    with serve(tmp_path) as server, client(server.url) as http:
        with file.open("r+b") as stream:
            stream.seek(PAGE)
            stream.write(bytes(len(played) - PAGE))
        with contextlib.closing(sqlite3.connect(file)) as other:
            other.execute("PRAGMA user_version = 1")  # So that the server reads its pages again.
        assert http.post("/api/tables", json=NEW_TABLE).status_code == 503
        assert "damaged" in http.get("/api/health").text
    assert f"{file} is damaged" in caplog.text
    assert "put a backup in its place" in caplog.text
