"""`omba copy`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from omba.storage import copying
from omba.storage.database import database_url, open_database, reader
from tests.support.playing import HERE, OPEN, Visitor, client
from tests.support.postgres import PASSWORD
from tests.support.push import Device, push_service
from tests.support.serving import serve

RELEASED = Path(__file__).parents[1] / "data/kept-0.1/omba.db"


@pytest.fixture
def released(tmp_path):
    return str(shutil.copyfile(RELEASED, tmp_path / "released.db"))


def rows(location):
    with reader(database_url(location)) as connection:
        found = sa.MetaData()
        found.reflect(connection)
        return {name: sorted(map(repr, connection.execute(each.select()))) for name, each in found.tables.items()}


def change(location, statement):
    engine = open_database(database_url(location))
    with engine.begin() as connection:
        connection.exec_driver_sql(statement)
    engine.dispose()


def test_games_go_to_postgresql_and_back_and_are_played_on(omba, tmp_path, postgres):
    url, first, last = postgres.new_database(), str(tmp_path / "first.db"), str(tmp_path / "last.db")
    with (
        push_service() as service,
        serve(tmp_path, database=first, push_services=[service.url]) as server,
        client(server.url) as http,
    ):
        guest = Visitor.host(http, HERE, OPEN, patience=None, match=2).invite("Zoë\0 🎲")
        http.get(f"/api/page/tables/{guest.table['id']}/push-key", headers=guest.headers).raise_for_status()
        Device(service).subscribe(guest, title="Zoë\0 🎲")
        Visitor.host(http).act("resign", seat="S")
        event = http.post("/api/events", json={"name": "Liceo", "rounds": 2}).raise_for_status().json()["event"]
        http.post(f"/api/events/{event['id']}/players", json={"name": "Оля"}).raise_for_status()
        there = omba("copy", "--database", first, "--to", url)
    back = omba("copy", "--database", url, "--to", last)
    assert (there.code, back.code) == (0, 0), there.err + back.err
    assert there.out.startswith("Copied 2 tables from")
    assert PASSWORD not in there.out + back.out
    assert rows(first) == rows(url) == rows(last)
    assert all(rows(last).values())
    with serve(tmp_path, database=last) as server, client(server.url) as guest.http:
        assert guest.act("resign")["winner"] == "S"


def test_the_released_database_is_copied_without_being_changed(omba, released, location):
    assert omba("copy", "--database", released, "--to", location).code == 0
    assert Path(released).read_bytes() == RELEASED.read_bytes()
    open_database(database_url(released)).dispose()
    assert rows(released) == rows(location)
    again = omba("copy", "--database", released, "--to", location)
    assert (again.code, "has games already" in again.err, PASSWORD in again.err) == (2, True, False)


def test_an_older_database_with_games_is_not_even_migrated(omba, released):
    shutil.copyfile(released, "other.db")
    assert "has games already" in omba("copy", "--database", "other.db", "--to", released).err
    assert Path(released).read_bytes() == RELEASED.read_bytes()


def test_the_copy_is_of_one_moment(omba, released, location, monkeypatch):
    def delete_then_send(reading, original, *copy):
        change(location, f"DELETE FROM {original.name}")
        return send(reading, original, *copy)

    omba("copy", "--database", released, "--to", location)
    before, send = rows(location), copying._send
    monkeypatch.setattr(copying, "_send", delete_then_send)
    assert omba("copy", "--database", location, "--to", "copy.db").code == 0
    assert rows("copy.db") == before != rows(location)


def test_a_copy_that_differs_is_taken_back(omba, released):
    change("copy.db", "CREATE TRIGGER spoil AFTER INSERT ON omba_tables BEGIN UPDATE omba_tables SET turns = ''; END")
    result = omba("copy", "--database", released, "--to", "copy.db")
    assert (result.code, "differed from the original" in result.err) == (2, True)
    assert rows("copy.db")["omba_tables"] == []


@pytest.mark.parametrize("damage", ["version = 'x'", "players = '['"])
def test_a_copy_that_fails_part_way_leaves_no_games(omba, released, postgres, monkeypatch, damage):
    monkeypatch.setattr(copying, "_ROWS_AT_ONCE", 1)
    with closing(sqlite3.connect(released)) as connection, connection:
        connection.execute(f"UPDATE omba_tables SET {damage} WHERE rowid = (SELECT max(rowid) FROM omba_tables)")
    url = postgres.new_database()
    result = omba("copy", "--database", released, "--to", url)
    assert (result.code, "Nothing was copied" in result.err) == (2, True)
    assert rows(url)["omba_tables"] == []


@pytest.mark.slow
def test_a_restore_replaces_all_of_a_database_or_nothing(omba, released, postgres):
    url, restore = postgres.new_database(), ["copy", "--replace", "--database"]
    assert omba("copy", "--database", released, "--to", url).code == 0
    backed_up = rows(url)
    change(url, "INSERT INTO omba_push_key VALUES (1, 'later')")
    later = rows(url)
    with closing(sqlite3.connect(shutil.copyfile(released, "damaged.db"))) as connection, connection:
        connection.execute("UPDATE omba_tables SET version = 'x'")
    assert (omba(*restore, "damaged.db", "--to", url).code, rows(url)) == (2, later)
    assert (omba(*restore, released, "--to", url).code, rows(url)) == (0, backed_up)


def test_no_refusal_shows_a_password(omba, released, postgres):
    url = postgres.url("missing")
    for arguments in (["--to", url], ["--to", url.replace("postgresql", "mysql")], [url], [url, "--to", "copy.db"]):
        result = omba("copy", "--database", released, *arguments)
        assert (result.code, PASSWORD in result.out + result.err) == (2, False)
