import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from omba.storage.database import UnusableDatabaseError, database_url, fingerprint, open_database
from omba.storage.migrations import VERSION_TABLE
from omba.storage.postgres import MIGRATION_LOCK
from tests.support.postgres import PASSWORD, free_port, run_sql
from tests.support.serving import wait_until

OPEN = "import sys; from omba.storage.database import *; open_database(database_url(sys.argv[1]))"


def opened(location):
    return open_database(database_url(location))


def contents(database):
    names = run_sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {name: run_sql(database, f"SELECT xmin::text, * FROM {name}") for (name,) in names}


def test_servers_that_start_together_migrate_in_turn(postgres):
    database = postgres.new_database()
    with ThreadPoolExecutor() as pool, psycopg.connect(database) as first:
        first.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        starts = [pool.submit(subprocess.run, [sys.executable, "-c", OPEN, database], check=True) for _ in range(2)]
        wait_until(lambda: len(run_sql(database, "SELECT pid FROM pg_locks WHERE NOT granted")) == 2, every=0.2)
        assert contents(database) == {}
    assert [start.result().returncode for start in starts] == [0, 0]
    assert len(contents(database)[VERSION_TABLE]) == 1


@pytest.mark.parametrize(
    ("table", "message"), [(VERSION_TABLE, "newer version of Omba"), ("recipes", "another program")]
)
def test_a_database_that_is_not_ours_to_change_is_refused_and_untouched(postgres, table, message):
    database = postgres.new_database()
    run_sql(database, f"CREATE TABLE {table} AS SELECT '999' AS version_num")
    before = contents(database)
    with pytest.raises(UnusableDatabaseError, match=message) as caught:
        opened(database)
    assert contents(database) == before
    assert PASSWORD not in str(caught.value)


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("postgresql://omba:secret@127.0.0.1:{port}/postgres", "password authentication failed"),
        ("postgres://omba@127.0.0.1:{port}/postgres?password=secret", "password authentication failed"),
        (f"postgresql://omba:{PASSWORD}@127.0.0.1:{{port}}/nowhere", "does not exist"),
        ("postgresql://omba:secret@127.0.0.1:{closed}/postgres", "PostgreSQL is running"),
        ("postgresql://omba:top@secret@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://omba:secret/postgres", "a URL such as"),
        ("postgresql:/omba:secret@127.0.0.1/postgres", "a URL such as"),
        ("host=127.0.0.1 password=secret", "a URL such as"),
    ],
)
def test_a_refusal_names_the_cause_and_never_the_password(postgres, location, message):
    with pytest.raises(UnusableDatabaseError, match=message) as caught:
        opened(location.format(port=postgres.port, closed=free_port()))
    assert "secret" not in str(caught.value)
    assert PASSWORD not in str(caught.value)


def test_the_public_fingerprint_owes_nothing_to_the_password():
    urls = [f"postgresql://ana:{word}@127.0.0.1/omba?sslpassword={word}" for word in ("one", "two")]
    assert len({fingerprint(database_url(url)) for url in urls}) == 1


def test_without_the_driver_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UnusableDatabaseError, match=r"pip install '\.\[postgres\]'"):
        opened(f"postgresql://127.0.0.1:{free_port()}/omba")


def test_a_database_that_cannot_hold_every_name_is_refused_unless_it_is_in_use_already(postgres, monkeypatch, caplog):
    run_sql(postgres.url(), "CREATE DATABASE western ENCODING 'LATIN1' TEMPLATE template0")
    database = postgres.url("western")
    with pytest.raises(UnusableDatabaseError, match=r"is in LATIN1.*createdb -E UTF8"):
        opened(database)
    assert contents(database) == {}
    with monkeypatch.context() as patch:
        patch.setattr("omba.storage.database._ENCODINGS", ["LATIN1"])
        opened(database)
    opened(database)
    assert "is in LATIN1" in caplog.text
