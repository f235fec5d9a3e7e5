import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from omba import Position, Record
from tests.support.own_bots import FIRST_MOVE, program, python_bot

START = str(Position.start(cubes=1))
ANALYSE = ["analyse", START, "--roll", "3"]
NESTED = """
def deeper(position):
    return position.play(1, "@a3")  # \x1b[2J
"""


def real_omba(*arguments, typed=""):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    command = [sys.executable, "-m", "omba", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, env=environment, check=False)


def advised(run):
    return shlex.split(run.err.rpartition("To debug it: omba ")[2])


def test_a_failure_shows_the_authors_frames_and_a_command_that_repeats_it(omba):
    name = python_bot("return deeper(position)", NESTED)
    failed = omba("arena", name, "random", "--games", 120, "--workers", 2)
    frames = [line.split(", ")[1:] for line in failed.err.splitlines() if line.startswith("  File")]
    assert (failed.code, frames) == (2, [["line 6", "in choose"], ["line 3", "in deeper"]])
    assert 'position.play(1, "@a3")  #  [2J\n' in failed.err
    assert "engine" not in failed.err.replace(str(Path.cwd()), "")

    again = omba(*advised(failed))
    assert (again.code, again.err.splitlines()[-1]) == (2, failed.err.splitlines()[0])
    assert again.err.startswith("Traceback (most recent call last):")


def test_a_failure_by_chance_in_a_rating_is_repeated_by_analyse(omba):
    failed = omba("rate", python_bot("raise KeyError(random.random())", "import random"))
    again = omba(*advised(failed))
    assert (advised(failed)[0], again.err.splitlines()[-1]) == ("analyse", failed.err.splitlines()[0])


@pytest.mark.parametrize(
    ("before", "shown"),
    [
        ("def broken(:", "    def broken(:\n"),
        ("import absent", "    import absent\n"),
        ("from . import taste", "as module:name, such as pack.mine:choose"),
        ("breakpoint()", "reached a breakpoint at line 1"),
        ("import pdb; pdb.set_trace()", "works only with --debug"),
        ("def a(): b()\ndef b(): a()\na()", "line 3, in <module>"),
        ("try: {}[1]\nexcept KeyError: 1 / 0", "KeyError: 1\n"),
    ],
)
def test_a_failure_to_import_is_shown_in_the_authors_lines(omba, before, shown):
    Path("pack").mkdir()
    run = omba(*ANALYSE, "--bot", python_bot(FIRST_MOVE, before, "pack/mine.py"))
    assert (run.code, shown in run.err, advised(run)[-1]) == (2, True, "--debug")
    assert all("mine.py" in line for line in run.err.splitlines() if line.startswith("  File"))


def test_the_debugger_answers_and_quitting_it_saves_the_game():
    name = python_bot(f"breakpoint()\n    {FIRST_MOVE}")
    typed = "1\np 'roll', roll > 0\nquit\n"
    run = real_omba("play", "Ana", f"bot:{name}", "--seed", "1", "--save", "game.omba", "--debug", typed=typed)
    assert (run.returncode, "(Pdb) ('roll', True)" in run.stdout) == (130, True)
    assert run.stderr.startswith("Saved.")
    assert (run.stderr.count("\n"), len(Record.parse(Path("game.omba").read_bytes()).turns)) == (1, 1)


@pytest.mark.slow
def test_debugging_plays_the_same_games_and_keeps_two_bots_apart():
    for step, folder in enumerate(["ana", "ben"], 1):
        Path(folder).mkdir()
        Path(folder, "taste.py").write_text(f"import itertools\nasked = itertools.count(0, {step})")
        body = """import taste
    draw = next(taste.asked) + random.randrange(9) + hash(str(position)) + int(os.environ['OMBA_SEED'])
    print(position, draw, file=log, flush=True); print('Hmm')
    return position.moves(roll)[draw % len(position.moves(roll))]"""
        python_bot(body, f"import os, random\nos.chdir('{folder}')\nlog = open('log', 'a')", f"{folder}/bot.py")
    arena = ["arena", "ana/bot.py:choose", "ben/bot.py:choose", "--games", "70", "--seed", "1", "--json"]
    plain = real_omba(*arena)
    logs = {log: log.read_text() for log in Path().glob("*/log")}
    debugged = real_omba(*arena, "--debug", "--workers", "2")
    assert json.loads(debugged.stdout) == json.loads(plain.stdout)
    assert [log.read_text() == 2 * text for log, text in logs.items()] == [True, True]
    assert "Hmm\n" in debugged.stderr


def test_two_bots_keep_their_own_neighbours_in_one_process(omba):
    for folder in ("ana", "ben"):
        Path(folder).mkdir()
        Path(folder, "taste.py").write_text(f"OWNER = '{folder}'")
        python_bot(f"import taste; print('{folder}', taste.OWNER); {FIRST_MOVE}", file=f"{folder}/bot.py")
    run = omba("arena", "ana/bot.py:choose", "ben/bot.py:choose", "--games", 2, "--seed", 1, "--debug")
    assert {line for line in run.out.splitlines() if len(line) == 7} == {"ana ana", "ben ben"}
    assert "taste" not in sys.modules


@pytest.mark.parametrize("name", ["mine.py:choose", "mine:choose"])
def test_a_neighbour_with_the_name_of_a_library_is_found_as_without_debugging(omba, name):
    for neighbour in ("csv", "random"):
        Path(f"{neighbour}.py").write_text("MINE = True")
    python_bot("raise KeyError(hasattr(csv, 'MINE'), hasattr(random, 'MINE'))", "import csv, random", "mine.py")
    ours = sys.modules["csv"]
    for run in (omba(*ANALYSE, "--bot", name), omba(*ANALYSE, "--bot", name, "--debug")):
        assert "KeyError: (True, False)" in run.err
    assert sys.modules["csv"] is ours


def test_ctrl_c_shows_where_the_bot_was():
    run = real_omba(*ANALYSE, "--bot", python_bot("raise KeyboardInterrupt"), "--debug")
    assert (run.returncode, "line 3, in choose" in run.stderr) == (130, True)


def test_a_program_that_calls_the_command_is_not_run_again(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    Path("host.py").write_text("from omba.__main__ import main\nprint('Once', flush=True)\nmain()")
    command = [sys.executable, "host.py", "arena", "random", "random", "--games", "1", "--debug"]
    assert subprocess.check_output(command, text=True).count("Once") == 1


def test_on_windows_the_restart_is_a_child_whose_exit_code_is_passed_on(monkeypatch):
    arguments = ["analyse", START, "--roll", "3", "--bot", python_bot("raise KeyError(hash('a'))"), "--debug"]
    as_windows = "import subprocess, sys, omba.__main__ as it; sys.platform = 'win32'; del it.os.execv"
    script = f"{as_windows}; sys.orig_argv[1:3] = '-m', 'omba'; it.main()"
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False)
    usual = real_omba(*arguments[:-1])
    assert (run.returncode, run.stderr.splitlines()[-1]) == (2, usual.stderr.splitlines()[0])


def test_a_program_keeps_its_standard_error_and_has_no_clock():
    name = program(
        "for line in sys.stdin:\n"
        " os.write(2, b'\\x1b' * 10**4); time.sleep(0.01); print(json.loads(line)['moves'][0]['move'], flush=True)"
    )
    run = real_omba("arena", name, "random", "--games", "2", "--seed", "1", "--move-time", "0.0001", "--debug")
    assert (run.returncode, run.stderr.count("\x1b" * 10**4) > 1) == (0, True)


def test_analyse_marks_the_move_of_a_bot(omba):
    name, last = python_bot("print('Hmm'); return position.moves(roll)[-1]"), Position.parse(START).moves(3)[-1]
    assert json.loads(omba(*ANALYSE, "--bot", name, "--debug", "--json").out)["chosen"] == str(last)
    lines = omba(*ANALYSE, "--bot", name).out.splitlines()
    assert [line.split()[2] for line in lines if line.startswith("*")] == [str(last)]
    best = json.loads(omba(*ANALYSE, "--bot", "master", "--json").out)
    assert {it["move"]: it["chances"] for it in best["moves"]}[best["chosen"]] == pytest.approx(best["chances"])


def test_analyse_asks_a_bot_only_when_there_is_a_move(omba):
    stuck = ["analyse", ".,.,./.,SN,./.,.,. SN S 1", "--bot", python_bot("1 / 0")]
    assert json.loads(omba(*stuck, "--roll", 3, "--json").out)["chosen"] is None
    assert "is not asked" in omba(*stuck, "--roll", 3).out
    refused = omba(*stuck)
    assert (refused.code, "Add --roll" in refused.err) == (2, True)
