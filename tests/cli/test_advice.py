from pathlib import Path
from typing import get_args

import pytest

from omba import Position, Record, Seat, Square
from omba.cli.advice import because
from omba.coach.reasons import Reason, ReasonCode


def ask(omba, position, roll, answers, **names):
    Path("game.omba").write_text(str(Record.begin(Position.parse(position), {"Rolled": str(roll), **names})))
    return omba("play", "--resume", "game.omba", "--seed", 1, stdin=answers)


def said(reason, **names):
    return because(Record.begin(Position.start(players=3), names), [reason]).plain


def test_a_hint_names_the_move_and_why_and_leaves_the_choice_open(omba):
    result = ask(omba, ".,.,./.,.,./.,.,. SN S 3", 3, "HINT\n1\nquit\n", North="Ben")
    assert "Hint: @b3, number 3. Your chance is then 74%." in result.out
    assert "It blocks Ben's entrance. It leaves Ben safe on only 4 faces." in result.out
    assert str(Record.parse(Path("game.omba").read_bytes()).turns[0]) == "3:@a2"


def test_an_estimate_is_marked_as_one(omba):
    assert "Your chance is then about " in ask(omba, ".,.,./.,.,./.,.,. SWN S 3", 3, "hint\n").out


@pytest.mark.parametrize("code", get_args(ReasonCode))
def test_every_reason_is_a_sentence(code):
    assert said(Reason(code, Seat.N, Square.a1, 2, 5)).endswith(".")


@pytest.mark.parametrize(
    ("reason", "sentence"),
    [
        (Reason("covers", Seat.W, Square.a1), "It covers West's cube on a1."),
        (Reason("fewer_faces", Seat.W, count=1), "It leaves West safe on only 1 face."),
        (Reason("safer", count=5, other=3), "It leaves you safe on 5 faces, not 3."),
        (Reason("out_of_reach", Seat.W, count=0, other=2), "West can't cover you with any face."),
    ],
)
def test_the_facts_are_put_into_words(reason, sentence):
    assert said(reason) == sentence


def test_a_name_stays_text_and_namesakes_go_by_their_seats():
    reason = Reason("blocks_entrance", Seat.N)
    assert said(reason, North="[red]{name}") == "It blocks [red]{name}'s entrance."
    assert said(reason, North="Casual bot", West="Casual bot") == "It blocks North's entrance."
