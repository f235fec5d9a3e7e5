"""The first lesson. Each step sets a goal, and the rules say which moves reach it and how Pip answers the others."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from omba.game import FACES, Move, Position, Seat

StepName = Literal["enter", "count", "drag", "climb", "descend", "faces", "trap", "out"]
Goal = Callable[[Move, Position], bool]
"""Whether a move, and the position after it, do the task."""

LEARNER, PIP = Seat.S, Seat.N


class Reply(NamedTuple):
    position: Position
    roll: int
    move: Move


@dataclass(frozen=True, slots=True)
class LessonStep:
    name: StepName
    position: Position
    roll: int | None = None
    answers: tuple[Move, ...] = ()
    replies: Mapping[Move, Reply] = field(default_factory=dict)
    """How Pip answers each wrong move."""


def _reply(wrong: Move, after: Position) -> Reply:
    """The shortest way onto the cube that has just moved."""
    return next(Reply(after, roll, move) for roll in FACES for move in after.moves(roll) if move.end is wrong.end)


def _task(name: StepName, text: str, roll: int, goal: Goal = lambda _move, _after: True) -> LessonStep:
    position = Position.parse(text)
    outcomes = {move: position.play(roll, move) for move in position.moves(roll)}
    answers = tuple(move for move, after in outcomes.items() if goal(move, after))
    replies = {move: _reply(move, after) for move, after in outcomes.items() if move not in answers}
    return LessonStep(name, position, roll, answers, replies)


def _covers_pip(move: Move, after: Position) -> bool:
    return after.stacks[move.end] == (PIP, LEARNER)


LESSON = (
    _task("enter", ".,.,./.,.,./.,.,. SN S 3", 1),
    _task("count", ".,.,./.,.,./.,S,. SN S 3", 3),
    _task("drag", ".,.,./S,.,./.,.,. SN S 3", 4),
    _task("climb", ".,.,./S,N,./.,.,. SN S 3", 2, _covers_pip),
    _task("descend", ".,.,./.,NS,./.,.,. SN S 3", 2, lambda move, _: move.origin is not None),
    LessonStep("faces", Position.parse(".,.,SN/.,NS,./.,.,. SN S 2")),
    _task("trap", ".,.,SN/.,N,./.,S,. SN S 2", 2, _covers_pip),
    # What the trap leaves. Pip's free cube is up high, and a 1 can't bring it down.
    _task("out", ".,.,SN/.,NS,./.,.,. SN N 2", 1),
)
