"""Where no rule of thumb tells the moves apart, an example does: a tempting move, and the reply that punishes it."""

from dataclasses import dataclass

from omba.coach.reasons import clearly_worse
from omba.engine import Analysis, analyse
from omba.engine.scores import free_cubes, lead, lead_in_faces
from omba.game import Move, Position, Seat


@dataclass(frozen=True, slots=True)
class Refutation:
    tempting: Move
    seat: Seat
    roll: int
    reply: Move
    chance: float
    """The mover's chance after the tempting move and the reply."""


def refutation(position: Position, roll: int, analysis: Analysis) -> Refutation | None:
    """The clearly worse move that looks best, with its reply."""
    mover = position.turn

    def looks(move: Move) -> tuple[float, float]:
        after = position.play(roll, move)
        return lead(free_cubes)(after, mover), lead_in_faces(after, mover)

    return refute(position, roll, analysis, max(clearly_worse(position, analysis), key=looks))


def refute(position: Position, roll: int, analysis: Analysis, tempting: Move) -> Refutation | None:
    """The reply to a move, on the next roll for which it falls furthest behind the best move."""
    mover = position.turn
    right, wrong = (position.play(roll, move) for move in (analysis.moves[0].move, tempting))
    answers = {face: analyse(wrong, face) for face in wrong.rolls() if wrong.moves(face)}
    hurting = [face for face, answer in answers.items() if answer.chances[mover] < analysis.chances[mover]]

    def behind(face: int) -> float:
        otherwise = analyse(right, face) if face in right.rolls() else analysis
        return otherwise.chances[mover] - answers[face].chances[mover]

    if (face := max(hurting, key=behind, default=None)) is None or behind(face) <= 0:
        return None
    return Refutation(tempting, wrong.turn, face, answers[face].moves[0].move, answers[face].chances[mover])
