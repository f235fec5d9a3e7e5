import json
from typing import get_args

import pytest

from omba import Seat
from omba.coach.lesson import LESSON, StepName
from scripts import lesson
from scripts.page import WEB

STEPS = {step.name: step for step in LESSON}
ENGLISH = json.loads((WEB / "src/ui/language/en.json").read_bytes())
ONLY_SPOKEN = {"lesson.title", "lesson.step", "lesson.face", "lesson.next", "lesson.leave"}


def test_the_steps_come_in_order():
    assert tuple(STEPS) == get_args(StepName)


def test_the_page_has_the_lesson_as_the_rules_work_it_out():
    assert lesson.STEPS.read_text(encoding="utf-8") == lesson.worked_out(), "Run scripts/lesson.py."


def test_the_lesson_shows_at_most_120_words_and_10_at_a_time():
    shown = [text for key, text in ENGLISH.items() if key.startswith("lesson.") and key not in ONLY_SPOKEN]
    borrowed = ["Omba", ENGLISH["nav.rules"], ENGLISH["home.playRival"]]
    counts = [len(text.split()) for text in shown + borrowed]
    assert sum(counts) <= 120
    assert max(counts) <= 10


@pytest.mark.parametrize(
    ("name", "route"), [("enter", (1,)), ("count", (1, 1, 1)), ("climb", (2,)), ("descend", (2,)), ("trap", (2,))]
)
def test_every_answer_shows_the_cost_that_its_step_teaches(name, route):
    step = STEPS[name]
    assert {tuple(cost for _, cost in step.position.route(step.roll, move)) for move in step.answers} == {route}


@pytest.mark.parametrize("name", ["climb", "descend", "trap"])
def test_pip_answers_every_wrong_move_by_climbing_on_it(name):
    step = STEPS[name]
    assert step.replies
    assert {*step.answers, *step.replies} == set(step.position.moves(step.roll))
    for wrong, (position, roll, move) in step.replies.items():
        assert position == step.position.play(step.roll, wrong)
        assert position.play(roll, move).stacks[wrong.end] == (Seat.S, Seat.N)


def test_the_faces_are_of_one_free_cube_and_not_all_safe():
    position = STEPS["faces"].position
    assert len(position.reach()) == 1
    assert position.safe_faces("S") == (2, 3, 4, 5, 6)


def test_the_trap_takes_the_face_that_pip_then_rolls_and_the_learner_wins():
    trap, out = STEPS["trap"], STEPS["out"]
    (answer,) = trap.answers
    assert trap.position.play(trap.roll, answer) == out.position
    assert set(trap.position.safe_faces("N")) - set(out.position.safe_faces("N")) == {out.roll} == {1}
    assert out.position.reach()
    assert out.position.play(out.roll, None).winner is Seat.S
