import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from omba import Position, Record
from tests.support.own_bots import FIRST_MOVE, LEAVING_A_DAEMON, left_in, program, python_bot
from tests.support.serving import wait_until

TWO_WORKERS = ["random", "--games", "120", "--workers", "2"]


def started(*arguments):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-m", "omba", *arguments], start_new_session=True, text=True, **pipes)


def test_what_a_bot_prints_stays_out_of_the_json(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = python_bot(f"print('Hmm'); {FIRST_MOVE}")
    out, err = started("arena", name, "Random", "--games", "4", "--json").communicate(timeout=60)
    assert [result["bot"] for result in json.loads(out)["results"]] == ["Bot.py:choose", "random"]
    assert "Hmm\n" in err


def test_a_failure_in_every_worker_is_one_message(omba, tmp_path):
    run = omba("arena", program(LEAVING_A_DAEMON + "input(); print('@@')"), *TWO_WORKERS)
    assert (run.code, run.out, run.err.count("\n"), left_in(tmp_path)) == (2, "", 1, [])
    assert "answered '@@'" in run.err


@pytest.mark.parametrize(
    ("command", "number", "code"),
    [("arena", signal.SIGINT, 130), ("arena", signal.SIGKILL, -9), ("play", signal.SIGTERM, 143)],
)
def test_no_process_outlives_a_signal(tmp_path, monkeypatch, command, number, code):
    monkeypatch.chdir(tmp_path)
    name = program(LEAVING_A_DAEMON + "next(sys.stdin, None) or sys.exit(); open('thinking', 'w'); time.sleep(60)")
    with started(command, f"bot:{name}", *(TWO_WORKERS if command == "arena" else ["bot"])) as process:
        try:
            wait_until(Path("thinking").exists)
        finally:
            os.killpg(process.pid, number)
        assert process.wait(30) == code
        if number == signal.SIGKILL:
            wait_until(lambda: not left_in(tmp_path))
        assert (left_in(tmp_path), process.stderr.read()) == ([], "")


def test_a_game_is_saved_when_its_bot_fails_and_goes_on_when_the_bot_is_named_again(omba):
    name = python_bot("raise KeyError('oops')", "open('ran', 'w')")
    failed = omba("play", "Ana", f"bot:{name}", "--seed", 1, "--save", "game.omba", stdin="1\n" * 50)
    saved, message, *_ = failed.err.splitlines()
    record = Record.parse(Path("game.omba").read_bytes())
    assert (failed.code, len(record.turns), record.tags["North"]) == (2, 1, name)
    assert f"at '{record.position}' with a roll of {record.tags['Rolled']}. It raised KeyError at line 3" in message

    Path("ran").unlink()
    refused = omba("play", "--resume", "game.omba")
    assert (refused.code, Path("ran").exists()) == (2, False)
    assert "omba play --resume FILE PLAYER bot:BOT" in refused.err

    python_bot(FIRST_MOVE)
    assert omba(*shlex.split(saved.partition(": omba ")[2]), stdin="1\n" * 500).code == 0
    assert Record.parse(Path("game.omba").read_bytes()).finished


@pytest.mark.parametrize("tag", ["Bots", "OwnBots", "North"])
def test_no_tag_of_a_record_runs_code(omba, tag):
    python_bot(FIRST_MOVE, "open('ran', 'w')", "mine.py")
    for value in ("mine.py:choose", "bot:mine:choose", "N:mine.py:choose", "N:exec:touch ran", "bot:exec:touch ran"):
        Path("game.omba").write_text(str(Record.begin(Position.start(first="N"), {tag: value})))
        assert omba("play", "--resume", "game.omba").code == (2 if tag == "Bots" else 0)
    assert not Path("ran").exists()


def test_a_bot_named_without_its_prefix_is_a_person_who_is_told_so(omba):
    assert "write bot:mine.py:choose" in omba("play", "Ana", "mine.py:choose").err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_a_move_time_must_be_a_time(omba, seconds):
    for command in ("arena", "play"):
        run = omba(command, "random", "random", "--move-time", seconds)
        assert (run.code, "move time" in run.err) == (2, True)
