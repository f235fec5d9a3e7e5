import pickle
from typing import get_args

import pytest

from omba import Seat
from omba.coach.lesson import LESSON, StepName

STEPS = {step.name: step for step in LESSON}


def wrong_moves(step):
    return [move for move in step.position.moves(step.roll) if move not in step.answers]


def costs(step):
    return {tuple(cost for _, cost in step.position.route(step.roll, move)) for move in step.answers}


def test_south_takes_the_six_steps_in_order():
    assert tuple(STEPS) == get_args(StepName) == ("enter", "spend", "climb", "descend", "trap", "out")
    assert {step.position.turn for step in LESSON} == {Seat.S}
    assert pickle.loads(pickle.dumps(LESSON)) == LESSON


@pytest.mark.parametrize(
    ("name", "route"), [("enter", (1,)), ("spend", (1, 1, 1)), ("climb", (2,)), ("descend", (2,)), ("trap", (2,))]
)
def test_every_answer_shows_the_cost_that_its_step_teaches(name, route):
    assert costs(STEPS[name]) == {route}


@pytest.mark.parametrize("name", ["spend", "climb", "descend", "trap"])
def test_the_learner_can_go_wrong(name):
    assert wrong_moves(STEPS[name])


def test_the_first_cube_enters_an_empty_board():
    assert not any(STEPS["enter"].position.stacks)
    assert [str(move) for move in STEPS["enter"].answers] == ["@b1"]


def test_spending_moves_the_cube_on_the_board_though_a_new_one_could_enter():
    step = STEPS["spend"]
    assert [stack for stack in step.position.stacks if stack] == [(Seat.S,)]
    assert all(move.origin is not None for move in step.answers)
    assert all(move.origin is None for move in wrong_moves(step))


def test_the_climb_is_onto_the_only_cube_of_north():
    step = STEPS["climb"]
    assert sum(stack.count(Seat.N) for stack in step.position.stacks) == 1
    assert [step.position.stacks[move.end] for move in step.answers] == [(Seat.N,)]


def test_coming_down_frees_north():
    step = STEPS["descend"]
    (origin,) = step.position.reach()
    for move in step.answers:
        assert not step.position.stacks[move.end]
        assert step.position.play(step.roll, move).stacks[origin] == (Seat.N,)


def test_the_trap_has_a_decoy_that_covers_the_same_cube_but_lets_another_go():
    step = STEPS["trap"]
    (answer,) = step.answers
    (decoy,) = (move for move in wrong_moves(step) if move.end is answer.end)
    assert step.position.play(step.roll, answer).reach() == {}
    assert list(step.position.play(step.roll, decoy).reach()) == [decoy.origin]


def test_south_goes_out_with_a_free_cube_and_other_safe_faces():
    step = STEPS["out"]
    assert step.answers == ()
    assert step.position.safe_faces("S")
    assert step.position.play(step.roll, None).winner is Seat.N
