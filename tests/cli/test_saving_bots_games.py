import json
import re
from pathlib import Path

import pytest

from omba import Record
from omba.engine.bot_tag import bot_levels
from omba.research import rating
from tests.support.own_bots import FIRST_MOVE, python_bot


def records(folder):
    return {path.name: Record.parse(path.read_bytes()) for path in sorted(Path(folder).iterdir())}


def test_the_records_are_the_games_that_were_counted_and_a_later_run_follows_them(omba):
    command = ["arena", "random", "greedy", "random", "--games", 100, "--seed", 1, "--json", "--save", "new/games"]
    results = json.loads(omba(*command, "--workers", 1).out)["results"]
    first = records("new/games")
    winners = [record.tags[record.winner.label] for record in first.values()]
    assert [winners.count(name) for name in ("random 1", "greedy", "random 2")] == [it["wins"] for it in results]
    assert next(iter(first)) == "run001_001_random-1_vs_greedy_vs_random-2.omba"
    assert list(bot_levels(next(iter(first.values()))).values()) == ["random", "greedy", "random"]

    omba(*command, "--workers", 2)
    assert list(records("new/games").values()) == [*first.values()] * 2


@pytest.mark.parametrize("command", [["arena", "random"], pytest.param(["rate"], marks=pytest.mark.slow)])
def test_a_game_is_saved_up_to_its_bots_failure(omba, command):
    bot = python_bot(f"1 / (next(asked) < 20); {FIRST_MOVE}", "import itertools\nasked = itertools.count()", "a*b.py")
    run = omba(*command, bot, "--seed", 1, "--save", "games")
    *whole, (file, last) = records("games").items()
    assert (run.code, run.out, {record.finished for _, record in whole}) == (2, "", {True})
    assert re.fullmatch(r"[\w-]+\.omba", file)
    assert f"failed at '{last.position}' with a roll of {last.tags['Rolled']}." in run.err
    assert last.tags[last.position.turn.label] == bot
    assert f"{bot} failed with a roll of {last.tags['Rolled']}. It raised Zero" in omba("show", f"games/{file}").out


@pytest.mark.slow
@pytest.mark.parametrize("command", [["arena", "random"], ["rate"]])
def test_a_bot_that_cannot_be_loaded_leaves_a_record_that_opens(omba, command):
    assert omba(*command, "absent.py:choose", "--save", "games").code == 2
    [(file, record)] = records("games").items()
    assert record.tags["Failure"].startswith("absent.py:choose failed to start. It is missing")
    assert omba("review", f"games/{file}").code == 0


def test_saving_plays_a_ratings_games_to_their_end_and_changes_no_figure(omba, monkeypatch):
    monkeypatch.setattr(rating, "GAMES", {2: 20, 3: 6, 4: 8})
    assert omba("rate", "pip", "--seed", 1, "--save", "games").out == omba("rate", "pip", "--seed", 1).out
    saved = records("games").values()
    assert [len(record.start.seats) for record in saved if record.finished] == [2] * 20 + [3] * 6 + [4] * 8
