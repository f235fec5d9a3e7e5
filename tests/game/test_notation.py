import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from omba import Move, NotationError, Position, Square, Turn
from tests.game.strategies import legal_turns, positions

EMPTY = ".,.,./.,.,./.,.,."


@given(positions())
def test_positions_and_their_turns_read_back_equal(position):
    assert Position.parse(str(position)) == position
    assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position
    turns = legal_turns(position)
    assert [Turn.parse(str(turn)) for turn in turns] == pickle.loads(pickle.dumps(turns)) == turns


@pytest.mark.parametrize(
    "text",
    [
        ".,n,./w,swn,./s,.,. sn n 3 REROLL ANY-ENTRANCE",
        "-,N,–/W,SWN,—/S,-,- NS N 3 any–entrance re-roll",
        "\ufeff . , N , . /\n W , S W N , . / S , . , .\tS N\xa0N 3 reroll, any entrance\r\n",
        "“.,N,./W,SWN,./S,.,. SN North 3 reroll аny_entranсe”",
    ],
)
def test_a_position_is_read_as_it_was_meant(text):
    assert str(Position.parse(text)) == ".,N,./W,SWN,./S,.,. SN N 3 reroll any-entrance"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad_position"),
        (".,.,./.,.,. SN S 3", "bad_board"),
        (".,./.,.,.,./.,.,. SN S 3", "bad_board"),
        (".,.,./.,.,./.,. SN S 3", "bad_board"),
        (f"{EMPTY},. SN S 3", "bad_board"),
        (".,X,./.,.,./.,.,. SN S 3", "bad_stack"),
        (".,,./.,.,./.,.,. SN S 3", "bad_stack"),
        (EMPTY, "bad_ending"),
        (f"{EMPTY} SN S", "bad_ending"),
        (f"{EMPTY} SN 3", "bad_ending"),
        (f"{EMPTY} SN S 3.5", "bad_ending"),
        (f"{EMPTY} SN S {'9' * 5000}", "bad_ending"),
        (".,.,./.,.,./.,.,S W SN S 3", "bad_ending"),
        (f"{EMPTY} SX S 3", "bad_seat"),
        (f"{EMPTY} SNS S 3", "repeated_seat"),
        (f"{EMPTY} SN W 3", "not_in"),
        (f"{EMPTY} SN S 0", "bad_cubes"),
        (f"{EMPTY} SN S 7", "too_many_cubes"),
        (f"{EMPTY} SN S 3 turbo", "bad_option"),
        ("W,.,./.,.,./.,.,. SN S 6", "too_many_cubes"),
        ("WW,.,./.,WW,./.,.,. SN S 3", "too_many_owned"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_position_is_refused_by_its_cause(text, code):
    with pytest.raises(NotationError) as refusal:
        Position.parse(text)
    assert refusal.value.code == code


@given(positions(), st.integers(0, 40), st.integers(0, 3), st.text(".,/- SWNE3x\n", max_size=3))
def test_a_mistyped_position_is_a_position_or_a_notation_error(position, at, cut, typed):
    text = str(position)
    try:
        read = Position.parse(text[:at] + typed + text[at + cut :])
    except NotationError:
        return
    assert Position.parse(str(read)) == read


@pytest.mark.parametrize("text", ["A1-C2", " a1 - c2 ", "a1c2", "a1→c2", "a1 –> c2", "a1=>c2", "а1—С2", "ａ１－ｃ２"])
def test_a_move_is_read_as_it_was_meant(text):
    assert Move.parse(text) == Move(Square.a1, Square.c2)


@pytest.mark.parametrize("text", ["", "c2", "@", "@d4", "a0-a1", "a1-b1-c1", "@c22", "a1<-b1", "out"])
def test_what_is_not_a_move_is_refused(text):
    with pytest.raises(NotationError):
        Move.parse(text)


@pytest.mark.parametrize(("text", "clean"), [("5 : OUT", "5:out"), ("Resign: north", "resign:N"), ("3:@ C 2", "3:@c2")])
def test_a_turn_is_read_as_it_was_meant(text, clean):
    assert str(Turn.parse(text)) == clean


def test_a_position_cannot_be_changed():
    with pytest.raises(AttributeError):
        Position.start().turn = "N"


def test_importing_omba_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import omba;"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["omba"]
