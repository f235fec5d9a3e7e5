"""`omba backup` and `omba prune`."""

import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from omba.storage import maintenance
from omba.storage.database import database_url, open_database
from omba.storage.schema import tables
from tests.support.playing import ENDLESS, SHUFFLE, Visitor, client, heard
from tests.support.serving import serve

DAY = 24 * 60 * 60


def test_a_backup_taken_during_play_has_all_that_was_acknowledged_and_can_be_served(omba, tmp_path):
    def shuffle():
        for move in SHUFFLE * 10:
            host.act("roll")
            host.act("move", move=move)

    with serve(tmp_path / "data", die=min) as server, client(server.url) as http, ThreadPoolExecutor() as pool:
        host = Visitor.host(http, start=ENDLESS)
        shuffle()
        playing = pool.submit(shuffle)
        result = omba("backup", "copy.db")
        playing.result()
    assert (result.code, result.out) == (0, f"Copied 1 table from {server.database} to copy.db.\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.db", "data"]
    with serve(tmp_path, database="copy.db") as server, client(server.url) as host.http:
        assert len(host.look()["turns"]) >= 40
        assert host.act("resign", seat="S")["winner"] == "N"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["backup", "ours.db", "--database", "ours.db"], "exists already"),
        (["backup", "nowhere/copy.db", "--database", "ours.db"], "no folder nowhere"),
        (["backup", "copy.db"], "doesn't exist"),
        (["backup", "copy.db", "--database", "theirs.db"], "another program"),
        (["backup", "copy.db", "--database", "postgresql://127.0.0.1:1/omba"], "pg_dump"),
        (["prune", "--older-than", "1", "--yes"], "doesn't exist"),
        (["prune", "--older-than", "1", "--yes", "--database", "theirs.db"], "another program"),
        (["prune", "--older-than", "1", "--yes", "--database", "empty.db"], "never been used"),
        (["prune", "--older-than", "0", "--yes", "--database", "ours.db"], "--older-than"),
    ],
)
def test_a_refusal_says_why_and_changes_no_file(omba, tmp_path, arguments, words):
    open_database(database_url("ours.db")).dispose()
    (tmp_path / "empty.db").touch()
    with closing(sqlite3.connect("theirs.db")) as theirs:
        theirs.execute("CREATE TABLE recipes (name)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = omba(*arguments)
    assert (result.code, words in result.err) == (2, True), result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_prune_reports_first_and_deletes_only_what_was_asked(omba, tmp_path, location, monkeypatch):
    def pruned(*flags, stdin=""):
        result = omba("prune", "--older-than", 30, "--database", location, *flags, stdin=stdin)
        assert result.code == 0, result.err
        return result.out, [http.get(host.path).status_code for host in hosts]

    monkeypatch.setattr(maintenance, "_DELETED_AT_ONCE", 1)
    with serve(tmp_path, database=location) as server, client(server.url) as http:
        hosts = [Visitor.host(http) for _ in range(4)]
        for host in hosts[:3]:
            host.act("resign", seat="S")
        engine = open_database(database_url(location))
        with engine.begin() as connection:
            for host, days in zip(hosts, (31, 400, 29, 31), strict=True):
                this = tables.c.id == host.table["id"]
                connection.execute(tables.update().where(this).values(changed_at=time.time() - days * DAY))
        engine.dispose()

        report, statuses = pruned(stdin="y\n")
        assert "2 finished, to delete\n  1 unfinished, to keep" in report
        assert ("Add --yes" in report, statuses) == (True, [200] * 4)
        monkeypatch.setattr(sys.modules["omba.cli.prune"], "is_typed", lambda: True)
        assert pruned(stdin="\n")[1] == [200] * 4
        assert pruned(stdin="y\n")[1] == [404, 404, 200, 200]
        assert "nothing to delete" in pruned("--yes")[0]
        with hosts[3].watch() as watcher:
            heard(watcher)
            report, statuses = pruned("--yes", "--unfinished")
            assert (report.endswith("Deleted 1.\n"), statuses) == (True, [404, 404, 200, 404])
            watcher.send('{"ping": true}')
            with pytest.raises(ConnectionClosed, match="4404"):
                heard(watcher)


def test_a_backup_may_have_a_tilde_in_its_name(omba, tmp_path):
    with serve(tmp_path / "data"):
        assert omba("backup", "~backup.db").code == 0
    assert (tmp_path / "~backup.db").is_file()
