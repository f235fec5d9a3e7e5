import asyncio
import gc
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from omba.folders import kernel_folder
from omba.server.site import exact_version
from omba.storage.database import database_url, open_database
from scripts import page
from tests.support.dice import seeded_choice


def pytest_configure(config):
    # A shell's background job ignores Ctrl-C, and so would every process that a test interrupts.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.pluginmanager.hasplugin("hypothesispytest"):  # The Windows zip is tested without it.
        _make_hypothesis_repeatable()


def _make_hypothesis_repeatable():
    from hypothesis import settings
    from hypothesis.internal.conjecture import providers

    settings.load_profile("ci")  # Seeded, with no database, no deadline and no check of speed.
    # It would also draw on the constants of whichever modules earlier tests have imported.
    providers._get_local_constants = providers.Constants


def pytest_collection_finish():
    # The imported modules are most of the heap, and never garbage.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unskipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unskipped((yield), collector.config)


def _unskipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    """One for each test process. A test takes a new database, and starts the server again if it stops it."""
    from tests.support import postgres

    if not postgres.programs():
        pytest.skip("PostgreSQL isn't installed. On Debian: apt install postgresql")
    with postgres.postgres(fsync="off") as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder with the site as `make site` builds it. All test processes share it, so a test changes only a copy."""
    import fcntl

    if _is_current(made := page.ROOT / "site"):
        return made

    run = tmp_path_factory.getbasetemp()
    shared = run.parent if "PYTEST_XDIST_WORKER" in os.environ else run
    folder, done = shared / "site", shared / "site.done"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            script = page.ROOT / "scripts/site/build.py"
            subprocess.run([sys.executable, script, "--out", folder], check=True)
            done.touch()
    return folder


def _is_current(site):
    """Whether it was built from today's sources, and names no server."""
    index, version = site / "index.html", site / "version.txt"
    return (
        (site / "sw.js").exists()
        and version.read_text(encoding="utf-8") == exact_version()
        and page.is_current(index)
        and b'name="omba-server" content=""' in index.read_bytes()
    )


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def location(request, tmp_path):
    """An empty database of each kind, as --database takes it."""
    if request.param == "SQLite":
        return str(tmp_path / "omba.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def engine(location):
    engine = open_database(database_url(location))
    yield engine
    engine.dispose()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True, scope="session")
def _no_settings_of_the_user(tmp_path_factory):
    """Covers fixtures that outlive a test, and every child process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(kernel_folder()))  # Or every test would compile the engine.
        for name in [name for name in os.environ if name.startswith(("OMBA_", "PG"))]:
            patch.delenv(name)
        patch.setenv("OMBA_WARM_UP", "false")  # Hundreds of servers start, and few need an engine process.
        _use_folders_in(tmp_path_factory.mktemp("home"), patch)
        yield


@pytest.fixture(autouse=True, scope="session")
def _seeded_server_bots():
    """With a loaded die, a server in this process then plays the same game every time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("omba.server.bot_pool._choose", seeded_choice)
        yield


@pytest.fixture(autouse=True, scope="session")
def _servers_stop_quickly():
    """Uvicorn looks for a stop every 0.1 s, and then sleeps as long again. Hundreds of servers would wait for that."""
    quicker = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 5)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("uvicorn.server.asyncio", quicker)
        yield


@pytest.fixture(autouse=True)
def _folders_of_its_own(tmp_path_factory, monkeypatch):
    _use_folders_in(tmp_path_factory.mktemp("home"), monkeypatch)


def _use_folders_in(home, patch):
    patch.setenv("OMBA_DATA_DIR", str(home / "data"))
    patch.setenv("OMBA_CACHE_DIR", str(home / "cache"))
