"""The best move for a roll, and why."""

from dataclasses import dataclass

from omba.coach.reasons import Reason, reasons
from omba.coach.refutation import Refutation, refutation
from omba.engine import analyse
from omba.engine.checks import check_decision
from omba.game import Move, OmbaError, Position
from omba.game.checks import as_roll


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    chance: float
    """The mover's, after that move."""
    exact: bool
    reasons: tuple[Reason, ...]
    refutation: Refutation | None = None
    """Only where no rule of thumb fits."""


def hint(position: Position, roll: int) -> Hint:
    """The first move of the analysis, so that a hint and a review never disagree."""
    roll = as_roll(roll)
    check_decision(position, roll)
    if not position.moves(roll):
        message = f"{position.turn.label} has no move for a {roll}, so there is no hint to give."
        raise OmbaError(message, "no_move", {"seat": str(position.turn), "roll": roll})
    analysis = analyse(position, roll)
    best = analysis.moves[0]
    why = reasons(position, roll, analysis)
    needs_example = any(reason.code in {"no_plain_reason", "strikes_next"} for reason in why)
    example = refutation(position, roll, analysis) if needs_example else None
    return Hint(best.move, best.chances[position.turn], analysis.exact, why, example)
