"""Works the lesson out for the page, which then needs neither Python nor a server for it. Usage: lesson.py"""

import json
from pathlib import Path

from omba.app.views import outlook
from omba.coach.lesson import LESSON, LessonStep
from omba.game import Move, Position

STEPS = Path(__file__).resolve().parents[1] / "web/src/shared/lesson/steps.json"


def _outlook(position: Position, roll: int | None, only: Move | None = None) -> object:
    """Without the moves that the lesson never offers."""
    whole = outlook(position)
    moves = [move for move in whole["moves"] if roll in {None, move["roll"]}]
    return whole | {"moves": [move for move in moves if only is None or move["move"] == str(only)]}


def _step(step: LessonStep) -> object:
    return {
        "name": step.name,
        "roll": step.roll,
        "answers": [str(move) for move in step.answers],
        "outlook": _outlook(step.position, step.roll),
        "replies": {str(wrong): _outlook(*reply) for wrong, reply in step.replies.items()},
    }


def worked_out() -> str:
    """JSON with a line for each step."""
    return "[\n" + ",\n".join(json.dumps(_step(step), separators=(",", ":")) for step in LESSON) + "\n]\n"


if __name__ == "__main__":
    STEPS.write_text(worked_out(), encoding="utf-8", newline="\n")
