import json
from pathlib import Path

import pytest

from omba.cli.client.naming import default_name
from omba.engine.own_bots.names import named
from omba.engine.own_bots.short_names import short_names
from tests.support.own_bots import FIRST_MOVE, python_bot


@pytest.mark.parametrize(
    "names",
    [
        {"class/ana/bot.py:f": "ana/bot.py:f", "class/ben/bot.py:g": "ben/bot.py:g", "class/mine.py:f": "mine.py:f"},
        {"/c/ana/src/bot.py:f": "ana/bot.py:f", "/c/ben/src/bot.py:f": "ben/bot.py:f"},
        {"a/x/b.py:f": "a/x/b.py:f", "a/y/b.py:f": "y/b.py:f", "c/x/b.py:f": "c/b.py:f"},
        {"b.py:f": "b.py:f", "a/b.py:f": "a/b.py:f", "c/a/b.py:f": "c/b.py:f"},
        {"a/b.py:f": "b.py:f 1", "./a/b.py:f": "b.py:f 2", "a/b.py:g": "b.py:g", "a.b:f": "a.b:f"},
        {"exec:/bin/node 'c/A B/b.js'": "exec:node A B/b.js", "exec:/bin/node c/D/b.js": "exec:node D/b.js"},
        {"exec:b 1": "exec:b 1 1", "exec:b": "exec:b 1 2", "exec:./b": "exec:b 2"},
        {"casual": "casual 1", "Casual": "casual 2", "otto": "otto"},
    ],
)
def test_bots_are_told_apart_by_as_little_as_will_do(names):
    assert short_names([named(name) for name in names]) == list(names.values())


@pytest.fixture
def pupils():
    for pupil in ("ana", "ben"):
        Path("class", pupil).mkdir(parents=True)
    return [python_bot(FIRST_MOVE, file=f"class/{pupil}/bot.py") for pupil in ("ana", "ben")]


def test_the_arena_shows_short_names_and_its_json_keeps_them_as_typed(omba, pupils):
    command = ["arena", *pupils, "--games", 1]
    assert [line.split()[0] for line in omba(*command).out.splitlines()[1:3]] == [
        "ana/bot.py:choose",
        "ben/bot.py:choose",
    ]
    assert [it["bot"] for it in json.loads(omba(*command, "--json").out)["results"]] == pupils


def test_a_bot_joins_with_a_folder_if_it_has_a_namesake_on_disk_or_at_the_table(pupils, tmp_path, monkeypatch):
    assert [default_name(named(bot), []) for bot in pupils] == ["ana/bot.py:choose", "ben/bot.py:choose"]
    assert default_name(named(f"{tmp_path}/{pupils[0]}"), []) == "ana/bot.py:choose"
    assert default_name(named("exec:python class/ben/bot.py"), []) == "exec:python ben/bot.py"

    monkeypatch.chdir("class/ben")
    for bot, expected in {
        "bot.py:choose": ["bot.py:choose", "ben/bot.py:choose", "bot.py:choose (2)"],
        "otto": ["Otto bot", "Otto bot (2)"],
        "exec:" + "x" * 50: ["exec:" + "x" * 35, "exec:" + "x" * 31 + " (2)"],
    }.items():
        assert [default_name(named(bot), expected[:count]) for count in range(len(expected))] == expected
