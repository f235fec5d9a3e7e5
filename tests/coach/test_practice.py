from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omba import Position, engine
from omba.coach.ideas import IDEAS, idea_missed
from omba.coach.practice import LONGEST_WAIT, after_try, mark, next_grade, posed_again, unseen
from omba.coach.puzzles import GRADES, puzzle
from omba.coach.symmetry import symmetries
from tests.game.strategies import positions

DAY = date(2027, 3, 9)


def a_decision(seed):
    random = Random(seed)
    position = Position.start()
    for _ in range(random.randrange(14)):
        roll = random.choice(position.rolls())
        after = position.play(roll, random.choice(position.moves(roll) or [None]))
        if after.winner or not after.safe_faces(after.turn):
            break
        position = after
    return position, random.choice(position.safe_faces(position.turn))


def chances(position, roll):
    return [rated.chances[position.turn] for rated in engine.analyse(position, roll).moves]


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_turning_and_mirroring_leave_every_exact_chance_unchanged(seed):
    position, roll = a_decision(seed)
    expected = chances(position, roll)
    for image in symmetries(position):
        assert chances(image, roll) == pytest.approx(expected, abs=1e-4)


@settings(max_examples=40)
@given(positions(), st.integers(0, 7))
def test_with_any_players_and_options_an_image_has_the_same_future_and_so_the_same_chances(position, index):
    index %= len(symmetries(position))
    image = symmetries(position)[index]
    assert image.rolls() == position.rolls()
    for roll in position.rolls():
        futures = [symmetries(position.play(roll, move))[index] for move in position.moves(roll)]
        assert {image.play(roll, move) for move in image.moves(roll)} == set(futures)


def test_only_two_players_are_mirrored_since_a_mirror_reverses_the_order_of_play():
    for players, count in ((2, 8), (3, 4), (4, 4)):
        lopsided = Position.start(players=players).play(2, "@a1")
        assert len(set(symmetries(lopsided))) == count


def test_a_mistake_looks_different_at_each_try_and_is_the_same_puzzle():
    first = puzzle("medium", 7)
    tries = [posed_again(first.position, first.roll, count) for count in range(7)]
    assert len({first.position, *(one.position for one in tries)}) == 8
    assert {(mark(one), len(one.answers)) for one in tries} == {(mark(first), len(first.answers))}


def test_the_waits_grow_up_to_a_year_and_a_miss_comes_back_tomorrow():
    memory, waits = after_try(None, False, DAY), []
    for _ in range(12):
        waits.append((memory.due - memory.last).days)
        memory = after_try(memory, True, memory.due)
    assert (waits[0], waits[-1]) == (1, LONGEST_WAIT)
    assert all(one < next_one or one == LONGEST_WAIT for one, next_one in pairwise(waits))
    assert after_try(memory, False, memory.due).due == memory.due + timedelta(1)


def test_days_off_cost_nothing_and_a_clock_set_back_does_no_harm():
    memory = after_try(None, True, DAY)
    later = [after_try(memory, True, memory.due + timedelta(off)) for off in (0, 1, 7, 300)]
    waits = [one.due - one.last for one in later]
    assert waits == sorted(waits)
    assert after_try(memory, True, DAY - timedelta(400)).due > DAY


@pytest.mark.parametrize(
    ("grade", "results", "expected"),
    [
        ("easy", "+++", "easy"),
        ("easy", "++-++", "medium"),
        ("medium", "++++", "hard"),
        ("medium", "---+-+-+", "medium"),
        ("medium", "-+--", "easy"),
        ("hard", "+++++", "hard"),
        ("easy", "-----", "easy"),
    ],
)
def test_the_grade_follows_the_latest_results(grade, results, expected):
    assert next_grade(grade, [result == "+" for result in results]) == expected


def test_a_seen_puzzle_is_passed_over_and_the_next_has_its_own_address():
    first_seed, first = unseen("medium", 7, ())
    seed, found = unseen("medium", 7, {mark(first)})
    assert seed > first_seed
    assert mark(found) != mark(first)
    assert found == puzzle("medium", seed)


@pytest.mark.slow
def test_a_thousand_puzzles_in_a_row_all_differ_even_when_turned():
    seen, different = set(), set()
    for seed in range(1000):
        _, found = unseen("hard", seed, seen, "cover")
        seen.add(mark(found))
        different.add((frozenset(symmetries(found.position)), found.roll))
    assert len(different) == 1000


@pytest.mark.parametrize("idea", IDEAS)
def test_every_idea_has_puzzles_of_every_grade(idea):
    for grade in GRADES:
        _, one = unseen(grade, 1, (), idea)
        tempting = next(rated.move for rated in one.analysis.moves if rated.move not in one.answers)
        assert idea_missed(one.position, one.roll, one.analysis, tempting) == idea
        assert len(one.analysis.moves) in GRADES[grade].moves
