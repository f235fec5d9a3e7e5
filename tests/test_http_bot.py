"""examples/http_bot.py, against a real server."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from omba import Record
from tests.support.dice import LoadedDie
from tests.support.playing import BOT, OPEN, Visitor, client
from tests.support.serving import serve

EXAMPLE = Path(__file__).parents[1] / "examples/http_bot.py"


@pytest.fixture
def server(tmp_path):
    with serve(tmp_path, die=LoadedDie()) as served:
        yield served


def run_the_bot(server, *arguments):
    """-S hides every installed package, Omba too."""
    command = [sys.executable, "-S", EXAMPLE, "--server", server.url, *arguments]
    environment = os.environ | {"no_proxy": "*"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)


def test_it_makes_a_table_and_plays_it_to_the_end(server):
    _, turns, result = run_the_bot(server).stdout.splitlines()
    assert result == f"Winner: {Record.parse(turns).winner.value}"


def test_it_joins_by_code_and_says_why_it_cannot_join_again(server):
    with client(server.url) as http:
        host = Visitor.host(http, BOT, OPEN, BOT)
        played = run_the_bot(server, "--join", host.table["id"].upper())
        assert played.returncode == 0, played.stderr
        assert host.look()["status"] == "finished"
        assert host.table["seats"][1]["name"] == "Climber"
        refused = run_the_bot(server, "--join", host.table["id"])
        assert refused.returncode == 2
        assert "no_open_seat" in refused.stderr
