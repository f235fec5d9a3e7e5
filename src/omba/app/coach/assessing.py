"""A game's part in the training record, from the request to the answer."""

from collections.abc import Sequence

from omba.app import requests, validation
from omba.app.coach import answers
from omba.coach import measure
from omba.coach.counting import CountedTurn, counted_turns
from omba.coach.review import check_length
from omba.game import Record, Seat

_LARGEST_SUM = 1e15


def prepared(body: requests.AssessRequest) -> tuple[list[CountedTurn], measure.Tally]:
    """The turns to judge, and what can be counted without judging."""
    record, seat = Record.parse(body["record"]), Seat(body["seat"])
    check_length(record)
    if seat not in record.start.seats:
        raise validation.invalid("seat", f"{seat.label} is not in this game")
    turns = counted_turns(record, body.get("aided") or (), body.get("first_choices"))
    helped = any(it.played.move and (it.helped or it.stand_in) for it in turns if it.position.turn is seat)
    result = measure.result_tally(record, seat, helped)
    return measure.steps(record, turns, seat), {**measure.rolls_tally(record, seat), **result}


def assessment(judged: Sequence[measure.Judged], plain: measure.Tally, seat: Seat) -> answers.Assessment:
    mistakes: list[answers.Mistake] = [
        {
            "turn": it.step.index,
            "position": str(it.step.position),
            "roll": it.step.chosen.roll,
            "played": str(it.step.chosen.move),
            "loss": it.reviewed.loss,
            "exact": it.reviewed.exact,
            "idea": it.idea,
        }
        for it in judged
        if it.idea and it.step.chosen.roll
    ]
    return {"tally": {**plain, **measure.judged_tally(judged, seat)}, "mistakes": mistakes}


def check_sums(body: requests.ProgressRequest) -> None:
    for field, tallies in (("total", [body["total"]]), ("days", list(body["days"].values()))):
        if not all(abs(value) <= _LARGEST_SUM for tally in tallies for value in tally.values()):
            raise validation.invalid(field, "no games add up to such a number")
