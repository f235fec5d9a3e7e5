import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from omba import OmbaError, Position, engine
from omba.engine.own_bots import processes
from omba.engine.own_bots.names import named, python_parts
from tests.support.own_bots import EXAMPLES, FIRST_MOVE, LEAVING_A_DAEMON, left_in, program, python_bot

START = Position.start()
ANSWER = "print(json.loads(input())['moves'][0]['move'], flush=True)"


@pytest.fixture(autouse=True)
def _leaves_no_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert left_in(tmp_path) == []


def test_a_file_has_neighbours_and_dataclasses_and_its_prints_are_made_safe(capfd):
    Path("My Bots").mkdir()
    Path("My Bots/taste.py").write_text("PLACE = -1")
    Path("My Bots/random.py").write_text(
        "from __future__ import annotations\nimport dataclasses, os, taste\nos.write(1, b'\\x1b[2Jhello\\n')\n"
        "@dataclasses.dataclass\nclass Last:\n    place: int = taste.PLACE\n"
        "    def choose(self, position, roll): return str(position.moves(roll)[self.place])"
    )
    with engine.load_bot("My Bots/random.py:Last") as bot:
        assert bot.choose(START, 3) == START.moves(3)[-1]
    assert capfd.readouterr() == ("", " [2Jhello\n")
    with pytest.raises(OmbaError, match="closed"):
        bot.choose(START, 3)


def test_names_keep_their_case_and_their_drive_letter(monkeypatch):
    assert python_parts(named(r"bot:C:\Bots\My.py:Agent").name) == (r"C:\Bots\My.py", "Agent")
    assert named("Bot:Otto") == "otto"
    assert named("exec:node 'My bot.js' $HOME").command == ["node", "My bot.js", "$HOME"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert named(r'exec:"C:\My Bots\a.exe" -x').command == r'"C:\My Bots\a.exe" -x'


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bot:choose", "no bot called 'choose'"),
        ("Bot.py", "as in Bot.py:choose"),
        ("exec:", "must follow"),
        ("exec:node 'a", "No closing quotation"),
        ("exec:./absent", "can't be run: No such file"),
        ("absent.py:choose", "no Python file absent.py"),
        ("absent:choose", "ModuleNotFoundError: No module named 'absent'"),
        ("Bot.py:Choose", "nothing called Choose"),
        (7, "no function"),
    ],
)
def test_a_name_that_leads_nowhere_is_explained(name, cause):
    python_bot(FIRST_MOVE)
    with pytest.raises(OmbaError, match=cause):
        engine.load_bot(name)


def test_a_program_is_asked_as_the_protocol_says_and_told_to_exit():
    name = program(
        "with open('heard', 'w') as heard:\n for line in sys.stdin: heard.write(line); print('@b1', flush=1)"
    )
    with engine.load_bot(name) as bot:
        assert bot.choose(Position.parse(".,.,./.,SN,./.,.,. SN S 1"), 3) is None
        assert str(bot.choose(START, 1)) == "@b1"
    assert json.loads(Path("heard").read_text()) == {
        "position": ".,.,./.,.,./.,.,. SN S 3",
        "roll": 1,
        "moves": [{"move": "@b1", "position": ".,.,./.,.,./.,S,. SN N 3"}],
    }


@pytest.mark.parametrize(
    ("write", "code", "cause"),
    [
        (python_bot, "__import__('json').loads('\\x1b')", r"JSONDecodeError at line 3 of \S+Bot.py: Expecting"),
        (python_bot, "while True: pass", "no answer within the move time of 0.5 s"),
        (python_bot, "sum(range(10**10))", "no answer within"),
        (python_bot, "__import__('os').abort()", "ended by signal 6"),
        (python_bot, "return None", "returned None"),
        (program, "input(); print('@a3')", r"'@a3', which is an illegal move. The legal moves are @"),
        (program, "input(); print('\\x1b[2J')", r"' \[2J', which is no move"),
        (program, "input(); os.write(1, b'\\xff\\n')", "not UTF-8"),
        (program, "for _ in range(10**5): os.write(1, b'x' * 1000)", "flooded"),
        (program, "for _ in range(10**4): os.write(2, b'x' * 10**5)", "flooded"),
        (program, LEAVING_A_DAEMON + "sys.exit(3)", "exited with code 3"),
    ],
)
def test_a_failure_names_the_bot_the_decision_and_the_cause(write, code, cause, capfd):
    name = write(code)
    with pytest.raises(engine.BotError, match=cause) as failure:
        engine.load_bot(name, move_time=0.5 if "no answer" in cause else 20).choose(START, 3)
    assert str(failure.value).startswith(f"The bot {name} failed at '{START}' with a roll of 3. It ")
    assert capfd.readouterr() == ("", "")


def test_a_program_that_never_reads_runs_out_of_time(monkeypatch):
    monkeypatch.setattr(processes, "PROGRAM_START_SECONDS", 0.1)
    with pytest.raises(engine.BotError, match="no answer"):
        engine.load_bot(program("time.sleep(60)"), move_time=0.1).choose(START, 3)


def test_a_program_may_start_slowly_and_say_much_on_standard_error(capfd):
    with engine.load_bot(program(f"time.sleep(0.3); os.write(2, b'x' * 10**6); {ANSWER}"), move_time=0.01) as bot:
        assert bot.choose(START, 3) == START.moves(3)[0]
    assert 4000 < len(capfd.readouterr().err) < 9000


@pytest.mark.slow
def test_seeds_repeat_with_any_number_of_workers_whatever_a_bot_draws_or_remembers(monkeypatch):
    monkeypatch.setattr("omba.engine.arena._LEAST_OWN_BATCH", 15)
    draws = "random.randrange(9) + numpy.random.randint(9) + next(asked)"
    before = "import itertools, numpy, random\nasked = itertools.count(random.randrange(9))"
    python_bot(f"return position.moves(roll)[({draws}) % len(position.moves(roll))]", before, "Mine.py")
    other = program(
        "import random\nrandom.seed(os.environ['OMBA_SEED'])\n"
        "for line in sys.stdin: print(random.choice(json.loads(line)['moves'])['move'], flush=True)"
    )
    bots = ["Mine:choose", other, "random", "random"]
    assert engine.run_arena(bots, 30, 1, workers=2) == engine.run_arena(bots, 30, 1)


def test_plain_functions_and_classes_play_here_and_leave_the_generators_alone(monkeypatch):
    monkeypatch.setattr("omba.engine.arena._LEAST_OWN_BATCH", 10)
    made = []

    def anything(position, roll):
        return random.choice(position.moves(roll))

    class Drawing:
        def __init__(self):
            made.append(self)

        def choose(self, position, roll):
            return np.random.choice([str(move) for move in position.moves(roll)])

    states = random.getstate(), np.random.get_state()[1].tolist()
    bots = [anything, Drawing, Drawing()]
    results = engine.run_arena(bots, 20, 1, workers=2)
    assert len(made) > 20
    assert results == engine.run_arena(bots, 20, 1) != engine.run_arena(bots, 20, 2)
    assert [result.bot for result in results] == ["anything", "Drawing", "Drawing"]
    assert states == (random.getstate(), np.random.get_state()[1].tolist())


def test_the_exception_of_a_function_is_the_cause():
    with pytest.raises(engine.BotError, match="ZeroDivisionError at line") as failure:
        engine.run_arena([lambda position, roll: 1 / 0, "random"], 2)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("name", [f"{EXAMPLES}/first_bot.py:choose", f"exec:node '{EXAMPLES}/first_bot.js'"])
def test_the_examples_beat_chance(name):
    if name.startswith("exec:") and not shutil.which("node"):
        pytest.skip("Node isn't installed.")
    assert engine.run_arena([name, "random"], 50, 1)[0].low > 0.5


def test_the_application_loads_nothing_that_starts_processes():
    starters = {"omba.engine.process_pool", "omba.engine.own_bots"}
    code = f"import sys, omba.browser.play, omba.browser.coach; print({starters} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
