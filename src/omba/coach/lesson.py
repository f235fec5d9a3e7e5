"""The first lesson. Each step sets a goal, and the rules say which moves reach it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from omba.game import Move, Position, Seat

StepName = Literal["enter", "spend", "climb", "descend", "trap", "out"]
Goal = Callable[[Move, Position], bool]
"""Whether a move, and the position after it, do the task."""

LEARNER, RIVAL = Seat.S, Seat.N


@dataclass(frozen=True, slots=True)
class LessonStep:
    name: StepName
    position: Position
    roll: int
    answers: tuple[Move, ...]


def _step(name: StepName, text: str, roll: int, goal: Goal) -> LessonStep:
    position = Position.parse(text)
    answers = tuple(move for move in position.moves(roll) if goal(move, position.play(roll, move)))
    return LessonStep(name, position, roll, answers)


_ON_TOP_OF_THE_RIVAL = ".,.,./.,NS,SN/.,.,. SN S 2"

LESSON = (
    _step("enter", ".,.,./.,.,./.,.,. SN S 3", 1, lambda move, _: move.origin is None),
    _step("spend", ".,.,./S,.,./.,.,. SN S 3", 3, lambda move, _: move.origin is not None),
    _step("climb", ".,.,./.,N,./.,S,. SN S 3", 2, lambda move, after: after.stacks[move.end] == (RIVAL, LEARNER)),
    _step("descend", _ON_TOP_OF_THE_RIVAL, 2, lambda move, after: after.stacks[move.end] == (LEARNER,)),
    _step("trap", ".,.,./NNS,N,./.,S,. SN S 3", 2, lambda _, after: not after.safe_faces(RIVAL)),
    # The board of "descend" again, with a roll too small to come down. Any move would do, and there is none.
    _step("out", _ON_TOP_OF_THE_RIVAL, 1, lambda _move, _after: True),
)
