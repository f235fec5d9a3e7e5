"""`omba serve` as a process of its own."""

import contextlib
import os
import re
import subprocess
import sys

import psutil

from tests.support.playing import client


@contextlib.contextmanager
def running(*arguments, program=("-m", "omba"), **variables):
    """The process, which leads a group as a terminal's would, and a client of its server."""
    command, pipes = [sys.executable, *program, *arguments], {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True, text=True, **pipes) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())
            assert url, process.stderr.read()
            with client(url[0]) as http:
                assert http.get("/api/health").status_code == 200
                yield process, http
        finally:
            process.kill()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
