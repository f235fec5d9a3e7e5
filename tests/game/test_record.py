import copy
import pickle

import pytest
from hypothesis import given

from omba import OmbaError, Position, Record
from tests.game.strategies import records

ENDLESS = '[Start "N,.,./.,.,./S,.,. SN S 1"]\n'
SHUFFLE = "1:a1-b1 1:a3-b3 1:b1-a1 1:b3-a3 "


@given(records())
def test_whatever_a_record_holds_reads_back_equal(record):
    text = str(record)
    for again in (Record.parse(text), Record.parse(text.encode()), Record.parse(text.encode("utf-8-sig"))):
        assert (again, hash(again), str(again)) == (record, hash(record), text)
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record


@pytest.mark.parametrize("name", ['A "B"] [C "', "“Zoë”]", "{1:@b1", "}", "back\\", '\\"', " <b>x</b> ", "👩\u200d🚀"])
def test_a_name_stays_as_it_was_given(name):
    assert Record.parse(str(Record.begin(Position.start(), {"South": name}))).tags["South"] == name


def test_control_characters_in_a_name_become_spaces():
    assert Record.begin(Position.start(), {"South": "A\nB\x1b[0m"}).tags["South"] == "A B [0m"


def test_the_clean_form_has_known_tags_first_and_in_their_spelling():
    tags = {"event": "Sunday", "TAKEBACKS": "2", "north": "Ben", "dice": "ENTERED", "Result": "N", "South": "Ana"}
    assert str(Record.begin(Position.start(), tags)) == (
        '[Game "Omba"]\n[Start ".,.,./.,.,./.,.,. SN S 3"]\n[South "Ana"]\n[North "Ben"]\n[Result "*"]\n'
        '[Dice "entered"]\n[Takebacks "2"]\n[event "Sunday"]\n\n'
    )


def test_a_record_grows_and_rewinds_without_changing():
    opening = Record.begin(Position.start()).then("3:@c2")
    finished = opening.then("resign:N")
    assert (finished.winner, finished.finished, finished.tags["Result"]) == ("S", True, "S")
    assert (opening.winner, opening.finished, opening.tags["Result"]) == (None, False, "*")
    assert finished.positions == (Position.start(), opening.position, opening.position.resign("N"))
    assert finished.rewound(1) == opening


def test_tags_are_set_and_taken_away():
    record = Record.begin(Position.start(), {"South": "Ana", "North": "Ben"}).tagged(south="Cy", North=None, self="x")
    assert (record.tags["South"], record.tags["self"], "North" in record.tags) == ("Cy", "x", False)


def test_a_game_stops_at_a_thousand_turns_with_no_winner():
    stopped = Record.parse(ENDLESS + SHUFFLE * 250)
    assert (stopped.finished, stopped.winner, stopped.tags["Result"]) == (True, None, "-")
    assert Record.parse(str(stopped)) == stopped
    assert not stopped.rewound(999).finished
    assert stopped.then("resign:S").tags["Result"] == "N"


def test_a_record_holds_ten_thousand_turns_and_no_more():
    full = Record.parse(ENDLESS + SHUFFLE * 2500)
    assert len(full.turns) == 10_000
    with pytest.raises(OmbaError, match="10,000 turns"):
        full.then("1:a1-b1")
    with pytest.raises(OmbaError, match=r"line 2, turn 10001: .* 10,000 turns"):
        Record.parse(ENDLESS + SHUFFLE * 2501)
