import csv
import io
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from omba import Record
from omba.cli.review_sheet import add_game
from omba.coach import review_record
from tests.support.games import played, shuffling

GAME = '[South "Zoë"] [North "=1+1"]\n2:@b2 3:@a2 resign:S'


def write(*names, text=GAME):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def rows(file="turns.csv"):
    return list(csv.DictReader(io.StringIO(Path(file).read_text(encoding="utf-8-sig"))))


def files():
    return [Path(row["file"]).as_posix() for row in rows() if row["number"] == "1"]


def test_a_row_has_the_turns_figures_and_no_cell_is_a_formula(omba):
    write("=a.omba")
    result = omba("review", "=a.omba", "--csv", "turns.csv")
    assert (result.code, result.out, result.err.splitlines()[-1]) == (0, "", "1 of 1 records")
    header = b"\xef\xbb\xbffile,number,seat,name,position,turn,luck,loss,best,exact\r\n"
    assert Path("turns.csv").read_bytes().startswith(header)
    first, blunder, resignation = rows()
    turns = review_record(Record.parse(GAME)).turns
    assert list(blunder.values()) == [
        *("'=a.omba", "2", "N", "'=1+1", ".,.,./.,S,./.,.,. SN N 3", "3:@a2"),
        *(str(turns[1].luck), str(turns[1].loss), "'@b2", "yes"),
    ]
    assert first["name"] == "Zoë"
    assert [resignation[column] for column in ("seat", "turn", "best")] == ["S", "resign:S", ""]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_sheet_the_json_and_python_agree(omba, players):
    name = "pupils/autumn-term/group-two/ana/bot.py"
    record = played(*["random"] * players, cubes=1).tagged(South=name)
    write("game.omba", text=str(record))
    review = review_record(record)
    assert json.loads(omba("review", "game.omba", "--json").out) == asdict(review)
    result = omba("review", "game.omba", "--json", "--csv", "turns.csv")
    assert json.loads(result.out) == {"file": "game.omba", **asdict(review)}
    assert [(row["seat"], float(row["luck"]), float(row["loss"]), row["exact"] == "yes") for row in rows()] == [
        (turn.seat, turn.luck, turn.loss, turn.exact) for turn in review.turns
    ]
    assert {row["name"] for row in rows()} == {name, ""}


def test_folders_are_sorted_and_a_file_is_reviewed_once(omba):
    write("z.txt", "games/b.OMBA", "games/a/deep.omba", "games/c.omba", "games/notes.txt", "games/._c.omba")
    result = omba("review", "z.txt", "games", Path("games/c.omba").resolve(), "games/a/../a", "--csv", "turns.csv")
    assert (result.code, files()) == (0, ["z.txt", "games/a/deep.omba", "games/b.OMBA", "games/c.omba"])


def test_what_cannot_be_reviewed_is_named_and_the_rest_is_reviewed(omba):
    write("good.omba")
    write("wrong.omba", text="2:@b2\n7:@b2")
    write("long.omba", text=shuffling(1001))
    Path("empty").mkdir()
    result = omba("review", "wrong.omba", "lost.omba", "empty", "long.omba", "good.omba", "--csv", "turns.csv")
    assert (result.code, files()) == (2, ["good.omba"])
    for cause in ("wrong.omba: line 2, turn 2", "lost.omba: ", "empty: no .omba file", "long.omba: this record has"):
        assert f"omba: {cause}" in result.err
    assert "1 reviewed, and 4 left out" in result.err


def test_a_mistyped_folder_leaves_an_earlier_sheet(omba):
    write("turns.csv", text="earlier")
    assert omba("review", "gmaes", "--csv", "turns.csv").code == 2
    assert Path("turns.csv").read_text() == "earlier"


def test_a_second_run_replaces_the_sheet(omba):
    write("a.omba", "b.omba")
    for name in ("a.omba", "b.omba"):
        assert (omba("review", name, "--csv", "turns.csv").code, files()) == (0, [name])


@pytest.mark.parametrize("file", ["missing/turns.csv", "games"])
def test_a_sheet_that_cannot_be_written_is_refused_before_the_work(omba, file):
    write("games/a.omba")
    result = omba("review", "games", "--csv", file)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert result.err.startswith(f"omba: {Path(file)}: ")


@pytest.mark.parametrize("file", ["games/a.omba", "linked.csv", "wrong.txt", "other.omba", "other.txt"])
def test_the_sheet_never_replaces_a_record(omba, file):
    write("games/a.omba", "other.txt")
    write("wrong.txt", "other.omba", text="7:@b2")
    os.link("games/a.omba", "linked.csv")
    before = Path(file).read_bytes()
    result = omba("review", "games", "wrong.txt", "--csv", file)
    assert (result.code, Path(file).read_bytes()) == (2, before)
    assert "would replace a record" in result.err


def test_ctrl_c_keeps_the_games_so_far(omba, monkeypatch):
    def until_the_third(stream, file, *game):
        if file.endswith("c.omba"):
            raise KeyboardInterrupt
        add_game(stream, file, *game)

    write("a.omba", "b.omba", "c.omba")
    monkeypatch.setattr(sys.modules["omba.cli.review"], "add_game", until_the_third)
    assert (omba("review", ".", "--csv", "turns.csv").code, files(), len(rows())) == (130, ["a.omba", "b.omba"], 6)


def test_several_records_print_each_report_under_its_name(omba):
    write("a.omba", "[red]b.omba")
    report = omba("review", "a.omba").out
    assert omba("review", "a.omba", "[red]b.omba").out == f"a.omba\n\n{report}\n[red]b.omba\n\n{report}\n"


def test_json_has_a_line_for_each_record_even_under_a_progress_bar(omba, monkeypatch):
    write("a.omba", "b.omba")
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TTY_INTERACTIVE", "1")
    lines = omba("review", ".", "--json").out.splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.omba", "b.omba"]


def test_a_dash_is_standard_input_and_output(omba):
    result = omba("review", "-", "--csv", "-", stdin=GAME)
    assert [row[:2] for row in csv.reader(result.out.splitlines()[1:])] == [["'-", "1"], ["'-", "2"], ["'-", "3"]]
    assert omba("review", "-", "--csv", "-", "--json", stdin=GAME).code == 2
