import pickle
from functools import cache
from statistics import fmean

import pytest

from omba import OmbaError, Position, Seat, engine
from omba.coach.puzzles import puzzle
from omba.coach.refutation import refute

MARGINS = {"easy": 0.15, "medium": 0.10, "hard": 0.05}
SEEDS = range(50)

each_grade = pytest.mark.parametrize("grade", MARGINS)


@cache
def puzzles(grade):
    return [puzzle(grade, seed) for seed in SEEDS]


def share_solved(name, grade, tries=5):
    player = engine.bot(name, seed=1)
    return fmean(player.choose(one.position, one.roll) in one.answers for one in puzzles(grade) * tries)


@each_grade
@pytest.mark.slow
def test_the_answers_are_equally_good_and_beat_every_other_move_by_a_clear_margin(grade):
    for one in puzzles(grade):
        mover, chances = one.position.turn, {}
        for move in one.position.moves(one.roll):
            next_turn = engine.analyse(one.position.play(one.roll, move))
            assert next_turn.exact
            chances[move] = next_turn.chances[mover]
        right = [chances.pop(move) for move in one.answers]
        assert max(right) - min(right) <= 0.0021
        assert min(right) - max(chances.values()) >= MARGINS[grade] - 1e-4
        assert len(right) < len(chances)
        assert one.analysis.moves[0].move == one.answers[0]


@each_grade
def test_the_greedy_bot_never_solves_one(grade):
    assert share_solved("greedy", grade, tries=30) == 0


def test_the_grades_differ_in_how_far_one_must_look_and_among_how_many_moves():
    assert [share_solved("casual", grade) for grade in MARGINS] == [1, 0, 0]
    easy, medium, hard = (fmean(len(one.analysis.moves) for one in puzzles(grade)) for grade in MARGINS)
    assert easy + 1 < medium < hard - 1
    assert share_solved("strong", "easy") > share_solved("strong", "hard")


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_all_but_hard_puzzles_have_a_plain_reason(grade):
    assert not {one.reasons[0].code for one in puzzles(grade)} & {"no_plain_reason", "only_move", "all_equal"}


@each_grade
def test_puzzles_are_varied_standard_duels_for_either_seat(grade):
    found = puzzles(grade)
    assert len({(one.position, one.roll) for one in found}) >= 0.85 * len(found)
    assert {one.position.turn for one in found} == {Seat.S, Seat.N}
    assert all(one.position == Position(one.position.stacks, (Seat.S, Seat.N), one.position.turn) for one in found)


@each_grade
def test_a_seed_repeats_its_puzzle_and_any_whole_number_is_a_seed(grade):
    assert pickle.loads(pickle.dumps(puzzle(grade, 7))) == puzzles(grade)[7]
    assert puzzle(grade, -1) != puzzle(grade, 10**30)


def test_an_unknown_grade_is_refused():
    with pytest.raises(OmbaError, match="easy, medium, hard"):
        puzzle("fiendish", 1)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_every_wrong_answer_has_a_reply_that_punishes_it(grade):
    for seed in range(10):
        posed = puzzle(grade, seed)
        for wrong in posed.analysis.moves[len(posed.answers) :]:
            found = refute(posed.position, posed.roll, posed.analysis, wrong.move)
            assert found.reply in posed.position.play(posed.roll, wrong.move).moves(found.roll)
            assert found.chance < posed.analysis.chances[posed.position.turn]
