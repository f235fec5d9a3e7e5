import ast
import pickle
from pathlib import Path

import pytest

import omba.game
from omba import IllegalMoveError, Move, NotationError, OmbaError, Position, Record, Turn
from omba.game.messages import MESSAGES

CROWDED = Position.parse(".,.,./.,SN,N/S,.,S SN S 3")
WALLED = Position.parse(".,.,./.,.,./.,NNN,. SN S 3 reroll")
START = Position.start()


@pytest.mark.parametrize(
    ("position", "roll", "move", "code", "message"),
    [
        (CROWDED, 1, "b2-b3", "covered", "South's cube on b2 is covered, and can't move"),
        (CROWDED, 2, "c2-c3", "not_yours", "the cube on top of c2 is North's, and it is South's turn"),
        (CROWDED, 1, "a3-b3", "empty_square", "there is no cube on a3"),
        (CROWDED, 1, "@b1", "empty_reserve", "South has no cube left in reserve"),
        (CROWDED, 4, "a1-a1", "same_square", "a cube can't end on a1, where it started"),
        (CROWDED, 5, "a1-c3", "wrong_cost", "c3 takes 4 or 6 from a1, and the roll is 5"),
        (START, 1, "@b2", "wrong_entry_cost", "b2 takes 2, 4 or 6 from the reserve, and the roll is 1"),
        (WALLED, 4, "@a1", "too_far_to_enter", "a1 takes more than 6 from the reserve, and the roll is 4"),
        (WALLED, 2, "out", "roll_again", "a 2 has no move, so South rolls again: only 4 can stand"),
        (WALLED, 2, "@b1", "roll_again", "a 2 has no move, so South rolls again: only 4 can stand"),
        (START, 1, "out", "must_move", "South has a move for a 1, such as @b1, and so can't go out"),
        (START.resign("S"), 1, "@b3", "game_over", "the game is over: North has won"),
        (START.resign("S"), 1, None, "game_over", "the game is over: North has won"),
        (
            Position.parse(".,.,./NNN,.,./S,WWW,. SN S 3"),
            6,
            "a1-c3",
            "too_far",
            "c3 takes more than 6 from a1, and the roll is 6",
        ),
    ],
)
def test_an_illegal_move_says_why(position, roll, move, code, message):
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(roll, move)
    assert (refusal.value.code, str(refusal.value)) == (code, message)


def test_an_error_pickles_with_its_code_and_plain_facts():
    with pytest.raises(IllegalMoveError) as refusal:
        CROWDED.route(5, "a1-c3")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (type(copy), str(copy), copy.code) == (IllegalMoveError, str(refusal.value), "wrong_cost")
    assert copy.facts == {"square": "c3", "origin": "a1", "faces": [4, 6], "roll": 5}


@pytest.mark.parametrize("roll", [0, 7, True, 3.0, "3", None, pytest.param(10**5000, id="huge")])
def test_a_roll_is_a_whole_number_from_one_to_six(roll):
    for attempt in (START.moves, Turn, lambda roll: START.play(roll, "@c2"), lambda roll: START.route(roll, "@c2")):
        with pytest.raises(OmbaError, match="a die shows a whole number from 1 to 6"):
            attempt(roll)


def test_anything_that_indexes_like_an_integer_is_one():
    class Three:
        def __index__(self):
            return 3

    assert Position.start(Three(), Three()).play(Three(), Move(None, Three())) == Position.start(3).play(3, "@a2")


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: Position.start(5), "bad_players"),
        (lambda: Position.start("2"), "bad_players"),
        (lambda: Position.start(cubes=0), "bad_cubes"),
        (lambda: Position.start(cubes=True), "bad_cubes"),
        (lambda: Position.start(4, cubes=4), "too_many_cubes"),
        (lambda: Position.start(first="W"), "not_in"),
        (lambda: Position.start(first="X"), "bad_seat"),
        (lambda: Position.start(reroll="no"), "wrong_type"),
        (lambda: Position(None, "SN", "S"), "wrong_type"),
        (lambda: Position([[]] * 8, "SN", "S"), "bad_board"),
        (lambda: Position([[]] * 9, "", "S"), "no_seats"),
        (lambda: Position.parse(None), "wrong_type"),
        (lambda: START.resign("E"), "not_in"),
        (lambda: START.resign("S").resign("N"), "game_over"),
        (lambda: START.safe_faces(0), "bad_seat"),
        (lambda: START.play(3, 5), "bad_move"),
        (lambda: START.after(3), "wrong_type"),
        (lambda: Move(None, 9), "bad_square"),
        (lambda: Turn(3, resigner="S"), "mixed_turn"),
        (lambda: Record.parse(None), "wrong_type"),
        (lambda: Record.begin("start"), "wrong_type"),
        (lambda: Record.begin(START, ["South"]), "wrong_type"),
        (lambda: Record.begin(START, {"South": 1}), "wrong_type"),
        (lambda: Record.begin(START, {"My tag": ""}), "bad_tag_name"),
        (lambda: Record.begin(START, {"Note": "x" * 10**6}), "tags_too_large"),
        (lambda: Record.begin(START).tagged(result="N"), "fixed_tag"),
        (lambda: Record.begin(START).rewound(-1), "bad_rewind"),
    ],
)
def test_a_wrong_argument_is_refused_by_its_cause(attempt, code):
    with pytest.raises(OmbaError) as refusal:
        attempt()
    assert refusal.value.code == code


@pytest.mark.parametrize("parse", [Move.parse, Turn.parse, Position.parse, Record.parse, START.resign])
def test_quoted_text_is_short_and_harmless(parse):
    with pytest.raises(NotationError) as refusal:
        parse("x\x1b[2J\u202e\ud800{x}" + "y" * 5000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 160


def test_the_catalogue_holds_just_the_codes_that_are_raised():
    sources = [path for path in Path(omba.game.__file__).parent.glob("*.py") if path.name != "messages.py"]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    refusals = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func).endswith(("because", "refusal"))]
    assert {arg.value for call in refusals for arg in call.args if isinstance(arg, ast.Constant)} <= set(MESSAGES)
    assert set(MESSAGES) <= {node.value for node in nodes if isinstance(node, ast.Constant)}
