"""A real PostgreSQL of our own, on loopback."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.serving import wait_until

PASSWORD = "sesame-0pen"
_SETTINGS = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "shared_buffers": "64MB"}


def programs():
    """The folder that has the server's programs, if any. Debian keeps them off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def free_port():
    """A closed connection keeps it for a minute: a server may ask for it, but the system gives it to nobody."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


@contextlib.contextmanager
def postgres(**settings):
    """A running server, which is gone afterwards with its files. `settings` are as in postgresql.conf."""
    # Not under pytest's folder, which no other user may enter.
    with tempfile.TemporaryDirectory(prefix="omba-postgres-") as folder:
        server = Postgres(Path(folder), settings)
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)


class Postgres:
    def __init__(self, folder, settings):
        self.port = free_port()
        self._folder, self._settings = folder, {**_SETTINGS, "port": self.port, **settings}
        self._numbers = itertools.count(1)
        self._process = None
        self._user = _unprivileged()
        (folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (folder, folder / "password"):
                os.chown(path, self._user["user"], self._user["group"])
        options = ["--username=omba", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
        assert self._spawn("initdb", *options, "--no-sync").wait() == 0, self.log()

    def url(self, name="postgres"):
        return f"postgresql://omba:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"games_{next(self._numbers)}"
        run_sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        """Returns once it takes connections."""
        if self._process is None:
            self._process = self._spawn("postgres", *(f"--{name}={value}" for name, value in self._settings.items()))
            wait_until(self._answers)

    def stop(self, *, crash=False):
        """With `crash`, it writes no checkpoint, and must recover from its log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def log(self):
        return (self._folder / "log").read_text()

    def _answers(self):
        assert self._process.poll() is None, self.log()
        with contextlib.suppress(psycopg.OperationalError):
            return run_sql(self.url(), "SELECT 1")

    def _spawn(self, program, *arguments):
        command = [programs() / program, "-D", "data", *arguments]
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, **self._user)


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True, connect_timeout=5) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description is not None else None


def _unprivileged():
    """PostgreSQL refuses to run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
