"""Judges a move before it is played, without giving the best one away."""

from omba.coach.ideas import Idea, idea_missed
from omba.coach.review import review_turn
from omba.engine import analyse
from omba.game import Move, Position, Turn
from omba.typed import TypedDict

SERIOUS = 0.05
SERIOUS_BY_ESTIMATE = 0.08


class Verdict(TypedDict):
    """There is an idea only for a serious mistake."""

    move: str
    loss: float
    exact: bool
    idea: Idea | None


def verdict(position: Position, roll: int, move: Move) -> Verdict:
    reviewed = review_turn(position, Turn(roll, move))
    serious = reviewed.loss >= (SERIOUS if reviewed.exact else SERIOUS_BY_ESTIMATE)
    idea = idea_missed(position, roll, analyse(position, roll), move) if serious else None
    return {"move": str(move), "loss": reviewed.loss, "exact": reviewed.exact, "idea": idea}
