import pickle

import pytest

from omba import OmbaError, Position, engine
from omba.coach.hints import hint


@pytest.mark.parametrize(("players", "exact"), [(2, True), (3, False), (4, False)])
def test_a_hint_agrees_with_the_analysis(players, exact):
    position = Position.start(players)
    found, best = hint(position, 3), engine.analyse(position, 3).moves[0]
    assert (found.move, found.chance, found.exact) == (best.move, best.chances["S"], exact)
    assert found.reasons
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("text", "roll", "code"),
    [
        (".,.,./.,.,./.,N,. SN S 3", 1, "no_move"),
        (".,.,./.,.,./.,N,. SN S 3 reroll", 1, "roll_again"),
        (".,.,./.,N,./.,.,. S S 3", 1, "game_over"),
        (".,.,./.,.,./.,.,. SN S 3", 7, "bad_roll"),
        (".,.,./.,.,./.,.,. SN S 3", None, "bad_roll"),
    ],
)
def test_there_is_no_hint_without_a_move(text, roll, code):
    with pytest.raises(OmbaError) as refusal:
        hint(Position.parse(text), roll)
    assert refusal.value.code == code
