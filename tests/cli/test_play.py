import re
from pathlib import Path

import pytest

from omba import Position, Record

FIRST_MOVES = "1\n" * 1000


def saved(file="game.omba"):
    return Record.parse(Path(file).read_bytes())


def play(omba, *arguments, stdin="", seed=3):
    return omba("play", "--seed", seed, "--save", "game.omba", *arguments, stdin=stdin)


def turns(file="game.omba"):
    return [str(turn) for turn in saved(file).turns]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ([], {"North": "Casual bot"}),
        (["Ana"], {"South": "Ana", "North": "Casual bot"}),
        (["bot:beginner"], {"North": "Beginner bot"}),
        (["bot", "Ana", "Ben"], {"South": "Casual bot", "West": "Ana", "North": "Ben"}),
        (["A", "GREEDY", "A", "bot:random"], {"South": "A", "West": "Greedy bot", "North": "A", "East": "Random bot"}),
    ],
)
def test_people_and_bots_play_a_whole_game_from_a_pipe(omba, players, names):
    result = play(omba, *players, stdin=FIRST_MOVES)
    record = saved()
    assert result.code == 0
    assert {tag: record.tags[tag] for tag in ("South", "West", "North", "East") if tag in record.tags} == names
    assert f"[{record.winner}] {names.get(record.winner.label, 'South')} wins" in result.out
    assert "\x1b" not in result.out


def test_a_seed_repeats_the_game_and_another_does_not(omba):
    games = [omba("play", "bot", "bot", "--seed", seed).out for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_the_options_set_the_start(omba):
    play(omba, "Ana", "Ben", "--cubes", 6, "--reroll", "--any-entrance", "--first", "n")
    assert str(saved().start) == ".,.,./.,.,./.,.,. SN N 6 reroll any-entrance"


def test_empty_seats_of_a_given_position_get_bots(omba):
    play(omba, "Ana", "--start", ".,.,./.,S,./.,.,. WNE W 3")
    assert [saved().tags[seat] for seat in ("West", "North", "East")] == ["Ana", "Casual bot", "Casual bot"]


def test_moves_are_numbered_with_their_routes_and_costs(omba):
    Path("game.omba").write_text('[Start ".,.,./.,.,./.,N,. SN S 3"]\n[Rolled "4"]\n')
    out = omba("play", "--resume", "game.omba").out
    assert re.findall(r"(\d) +(@\w+) +(\d\+\d) .*(reserve.*\d)", out) == [
        ("1", "@a1", "2+2", "reserve > b1 > a1"),
        ("2", "@c1", "2+2", "reserve > b1 > c1"),
        ("3", "@b2", "2+2", "reserve > b1 > b2"),
    ]


def test_the_menu_shows_the_safe_faces_of_the_rival_and_then_of_the_mover(omba):
    position = Position.parse(".,.,./.,.,./.,N,. SN S 3")
    Path("game.omba").write_text(f'[Start "{position}"]\n[Rolled "2"]\n')
    out, after = omba("play", "--resume", "game.omba").out, position.play(2, "@b1")
    faces = ["".join(str(it) if it in after.safe_faces(seat) else "-" for it in range(1, 7)) for seat in "NS"]
    assert faces[0] != faces[1]
    assert re.search(rf"\[N\] +\[S\] +route *\n +1 +@b1 .* {faces[0]}  {faces[1]} ", out)


def test_nothing_is_wider_than_a_narrow_screen(omba, monkeypatch):
    monkeypatch.setenv("COLUMNS", "48")
    out = play(omba, "Ana", "bot", "bot", "bot", stdin=FIRST_MOVES).out
    assert max(map(len, out.splitlines())) <= 48
    assert "\u2026" not in out


def test_a_move_can_be_typed_in_notation(omba):
    play(omba, "Ana", "Ben", stdin=" @B1 \r\n")
    assert turns() == ["1:@b1"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("9", "a number from the list"), ("what", "help"), ("@c3", "c3"), ("a1-a2", "a1"), ("undo", "no move to undo")],
)
def test_a_wrong_answer_is_explained_and_asked_again(omba, answer, reason):
    result = play(omba, "Ana", "Ben", stdin=f"{answer}\n1\n")
    assert reason in result.err.splitlines()[0]
    assert turns() == ["1:@b1"]


def test_endless_nonsense_from_a_pipe_stops_and_keeps_the_game(omba):
    result = play(omba, "Ana", "Ben", stdin=b"1\n" + b"\xff\x1b[2J\n" * 500)
    assert result.code == 2
    assert "\x1b" not in result.out + result.err
    assert turns() == ["1:@b1"]


def test_going_out_explains_itself(omba):
    Path("game.omba").write_text('[Start "NS,.,./.,.,./.,.,SNNS SN S 3"]\n[Rolled "1"]\n')
    out = omba("play", "--resume", "game.omba").out
    assert "South rolls 1, has no move, and is out." in out
    assert "The cube on c1 could spend 4, 5, 6." in out
    assert "The safe rolls were 2, 3, 4, 5, 6." in out


def test_undo_returns_to_the_same_roll_before_the_bots_reply(omba):
    result = play(omba, stdin="1\nundo\n")
    assert "Took back @b1" in result.out
    assert (turns(), saved().tags["Rolled"], saved().tags["Takebacks"]) == ([], "1", "1")


def test_undo_never_brings_back_a_person(omba):
    result = play(omba, "Ana", "Ben", "Cy", stdin="1\nresign\nyes\nundo\n")
    assert "can't be undone" in result.err
    assert turns() == ["1:@b1", "resign:W"]


def test_resigning_needs_a_yes(omba):
    play(omba, stdin="resign\nno\n1\nresign\ny\n")
    assert (turns()[0], turns()[-1], saved().winner) == ("1:@b1", "resign:S", "N")


def test_help_gives_the_rules_and_the_commands(omba):
    out = play(omba, stdin="help\n").out
    assert "A covered cube can't move" in out
    assert "save [FILE]" in out


def test_a_name_stays_text(omba):
    result = play(omba, '[red]"A"\x1b[2J\n:smile:', "Ben", stdin="1\n")
    assert '[red]"A" [2J :smile: rolls 1' in result.out
    assert saved().tags["South"] == '[red]"A" [2J :smile:'


def test_colour_is_used_unless_refused(omba, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "48;5;203" in omba("play").out
    assert "\x1b" not in omba("play", "--no-color").out


def test_a_game_stops_at_the_turn_limit(omba):
    cycle = "1:a1-a2 1:c3-c2 1:a2-a1 1:c2-c3 "
    almost = cycle * 249 + "1:a1-a2 1:c3-c2 1:a2-a1"
    Path("game.omba").write_text(f'[Start ".,.,N/.,.,./S,.,. SN S 1"]\n\n{almost}')
    assert "stopped after 1,000 turns, with no winner" in omba("play", "--resume", "game.omba", stdin="1\n").out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["A", "B", "C", "D", "E"], "5"),
        (["Ana", "bot:wizard"], "bot:beginner"),
        (["x" * 41], "40 characters"),
        (["--cubes", "7"], "12"),
        (["--cubes", "0"], "0"),
        (["--cubes", "many"], "--cubes"),
        (["--first", "W"], "West"),
        (["--start", "nonsense"], "position"),
        (["--start", ".,.,./.,.,./.,.,. S S 3"], "over"),
        (["A", "B", "C", "--start", ".,.,./.,.,./.,.,. SN S 3"], "2 seats"),
        (["--resume", "a.omba", "--reroll"], "only one"),
        (["--resume", "missing.omba"], "missing.omba: No such file"),
        (["--save", "missing/a.omba"], "No such file"),
        (["--save", "-"], "name of a file"),
        (["--wat"], "--wat"),
    ],
)
def test_a_wrong_option_gets_one_message_and_exit_2(omba, arguments, reason):
    result = omba("play", *arguments)
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert reason in result.err
