"""What one game adds to the figures of a group: how well each seat chose, and what the die did."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from omba.coach import measure
from omba.coach.counting import counted_turns
from omba.coach.review import review_turn
from omba.engine.analysis import analyse
from omba.game import FACES, Position, Record, Seat


@dataclass(frozen=True, slots=True)
class Share:
    play: Mapping[Seat, measure.Tally]
    """Each seat's own decisions, counted as in a training record."""
    dice: measure.Tally


def share_of(record: Record, helped: Collection[int] = ()) -> Share:
    return Share({seat: _play(record, seat, helped) for seat in record.start.seats}, dice_tally(record))


def starters_chance(start: Position) -> float:
    return analyse(start).chances[start.turn]


def dice_tally(record: Record) -> measure.Tally:
    """Only rolls on which all six faces could stand, and only a game that was won on the board, say what dice do."""
    tally: Counter[str] = Counter()
    for position, turn in zip(record.positions, record.turns, strict=False):
        if turn.roll and position.rolls() == FACES:
            safe = len(position.safe_faces(position.turn))
            tally.update({f"face.{turn.roll}": 1, f"rolls.{safe}": 1, f"survived.{safe}": int(bool(turn.move))})
    if record.winner and not record.turns[-1].resigner:
        tally.update({"games": 1, "starter_won": int(record.winner is record.start.turn)})
    return tally


def _play(record: Record, seat: Seat, helped: Collection[int]) -> measure.Tally:
    own = [step for step in measure.steps(record, counted_turns(record, helped), seat) if step.counts]
    judged = [measure.Judged(step, review_turn(step.position, step.chosen), None) for step in own]
    tally = measure.judged_tally(judged, seat)
    return {name: tally.get(f"exact.{name}", 0) for name in ("decisions", "loss")}
