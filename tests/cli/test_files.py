from pathlib import Path

import pytest

from omba import Position, Record
from omba.cli.files import GameSaver

GAME = Record.begin(Position.start()).then("1:@b1")


def read(path):
    return Record.parse(Path(path).read_bytes())


def records(folder="."):
    return sorted(Path(folder).rglob("*.omba"))


def test_a_resumed_game_goes_on_as_if_never_left(omba):
    omba("play", "Ana", "bot:beginner", "--seed", 3, "--save", "whole.omba", stdin="1\n" * 1000)
    omba("play", "Ana", "bot:beginner", "--seed", 3, stdin="1\n1\nsave my game.omba\nquit\n1\n")
    assert len(read("my game.omba").turns) == 4
    omba("play", "--resume", "my game.omba", "--seed", 3, stdin="1\n" * 1000)
    assert read("my game.omba") == read("whole.omba")
    assert "Rolled" not in read("whole.omba").tags


def test_leaving_is_no_way_to_roll_again(omba):
    omba("play", "--seed", 3, "--save", "game.omba")
    assert all("South rolls 1." in omba("play", "--resume", "game.omba", "--seed", seed).out for seed in range(5))


def test_a_bot_that_does_not_exist_can_be_replaced_on_resuming(omba):
    Path("game.omba").write_text(str(GAME.tagged(Bots="N:wizard")))
    assert "'n:wizard' in the Bots tag is no bot" in omba("play", "--resume", "game.omba").err
    assert "Casual bot rolls" in omba("play", "--resume", "game.omba", "Ana", "bot").out


@pytest.mark.parametrize("stdin", ["1\n", "1\nquit\n", "1\nsave\n", "1\n" * 1000])
def test_every_game_without_a_file_gets_its_own_in_the_data_folder(omba, stdin):
    messages = [omba("play", name, "--seed", 3, stdin=stdin).err for name in ("Ana", "Ben")]
    files = {read(path).tags["South"]: path for path in records("data")}
    assert files["Ana"].name in messages[0]
    assert files["Ben"].name in messages[1]


def test_nothing_is_kept_of_a_game_not_begun_or_of_one_among_bots(omba):
    omba("play")
    omba("play", "bot", "bot")
    assert records() == []


def test_saving_never_replaces_another_file(omba):
    Path("other.omba").write_text("precious")
    assert omba("play", "--save", "other.omba").code == 2
    result = omba(
        "play", "--seed", 3, stdin="1\nsave other.omba\nsave no/where\nsave ~no-such-user/a\nsave mine.omba\n"
    )
    assert "already exists" in result.err
    assert result.err.count("Not saved") == 2
    assert Path("other.omba").read_text() == "precious"
    assert len(read("mine.omba").turns) == 2


def test_a_record_with_comments_is_continued_beside_itself(omba):
    annotated = f"{GAME} {{a fine move}}"
    Path("game.omba").write_text(annotated)
    assert "game-2.omba" in omba("play", "--resume", "game.omba", stdin="1\n").err
    assert Path("game.omba").read_text() == annotated
    assert len(read("game-2.omba").turns) == 2


def test_two_terminals_on_one_file_both_keep_their_games(tmp_path):
    path, one, other = tmp_path / "game.omba", GameSaver(), GameSaver()
    one.save_as(path, GAME)
    other.adopt(path, GAME)
    games = [GAME.then("1:@b3"), GAME.then("2:@b2")]
    assert [read(file) for file in (one.save(games[0]), other.save(games[1]))] == games


def test_without_a_data_folder_the_game_is_saved_in_the_current_one(omba):
    Path("data").write_text("a file in the folder's place")
    omba("play", "--seed", 3, stdin="1\n")
    assert [len(read(path).turns) for path in records()] == [2]


def test_a_game_that_can_be_saved_nowhere_is_printed(omba, tmp_path, monkeypatch):
    Path("data").write_text("a file in the folder's place")
    gone = tmp_path / "gone"
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    result = omba("play", "Ana", "Ben", "--seed", 3, stdin="1\n")
    assert result.code == 2
    assert Record.parse("\n".join(result.err.splitlines()[1:-1])).turns == GAME.turns
