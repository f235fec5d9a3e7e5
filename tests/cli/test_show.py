import json
from pathlib import Path

import pytest

from omba import Position, Record
from omba.cli import drawing, narration

GAME = '[South "Ana"]\n[North "Ben"]\n\n1:@b1 4:@b1\n'


def test_json_gives_the_position_the_turns_the_winner_and_the_tags(omba):
    assert json.loads(omba("show", "-", "--json", stdin=f"{GAME} resign:S".encode("utf-8-sig")).out) == {
        "position": ".,.,./.,.,./.,SN,. N N 3",
        "turns": ["1:@b1", "4:@b1", "resign:S"],
        "winner": "N",
        "tags": {"Game": "Omba", "Start": str(Position.start()), "South": "Ana", "North": "Ben", "Result": "N"},
    }
    assert json.loads(omba("show", "-", "--json", stdin=GAME).out)["winner"] is None


def test_the_last_position_is_drawn_with_its_stacks_upright(omba):
    Path("game.omba").write_text(GAME)
    lines = omba("show", "game.omba").out.splitlines()
    floor = next(index for index, line in enumerate(lines) if "b1*[S]  2" in line)
    assert lines[floor - 1].index("[N]") == lines[floor].index("[S]")
    assert "[S] Ana is to roll, after 2 turns." in lines


def test_terrain_differs_without_colour(omba):
    out = omba("show", "-", stdin=f"{GAME} resign:S").out
    assert "b1*[s]" in out
    assert "[N] Ben wins after 3 turns!" in out


@pytest.mark.parametrize(
    ("content", "reason"),
    [(GAME + "7:@b2", "line 5, turn 3"), ("", "no game"), (" " * 2**20 + GAME, "1 MB")],
    ids=["wrong", "empty", "large"],
)
def test_a_wrong_record_gets_one_message_and_exit_2(omba, content, reason):
    result = omba("show", "-", stdin=content)
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert reason in result.err


@pytest.mark.parametrize(
    ("file", "reason"), [("no\x1b[2J.omba", "no [2J.omba: No such file"), (".", "directory"), ("/dev/zero", "1 MB")]
)
def test_a_wrong_file_gets_one_message_and_exit_2(omba, file, reason):
    result = omba("show", file)
    assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert reason in result.err


def test_three_or_four_players_get_their_places():
    record = Record.begin(Position.start(4)).then("resign:W")
    assert narration.last_turn(record).plain == "[W] West resigns, in fourth place."
    assert drawing.standing(record.then("resign:S").then("resign:E")).plain.splitlines() == [
        "[N] North wins after 3 turns!",
        "[E] East is second.",
        "[S] South is third.",
        "[W] West is fourth.",
    ]
