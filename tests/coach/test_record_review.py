import subprocess
import sys
from pathlib import Path

import pytest

from omba import OmbaError, Position, Record
from omba.coach import review_record
from tests.support.games import shuffling


def test_a_review_has_turns_seats_and_mistakes():
    review = review_record(Record.parse("2:@b2 3:@a2 resign:N"))
    blunder = review.turns[1]
    assert (blunder.seat, blunder.turn, blunder.best, blunder.mistake) == ("N", "3:@a2", "@b2", True)
    assert blunder.loss == pytest.approx(0.157, abs=1e-3)
    assert [(seat.seat, seat.headline) for seat in review.seats] == [("S", "won_by_resignation"), ("N", "resigned")]
    assert (review.mistakes, review.exact) == ([1], True)


@pytest.mark.parametrize("wrong", ["2:@b2", Path("game.omba"), Position.start(), None])
def test_only_a_record_is_reviewed(wrong):
    with pytest.raises(OmbaError, match="record must be of type Record, not "):
        review_record(wrong)


def test_a_record_longer_than_any_game_is_refused():
    with pytest.raises(OmbaError, match="1,000 at most"):
        review_record(Record.parse(shuffling(1001)))


def test_importing_the_coach_loads_nothing_heavy():
    code = "import sys, omba.coach; print(*{'numpy', 'numba', 'fsrs', 'rich', 'multiprocessing'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []
