"""The coach's findings as the page sees them. A server runs the slow ones in a child process."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import cast

from omba.app import requests, validation
from omba.app.coach import answers
from omba.app.encoding import Json, to_json
from omba.app.views import legal_move, played_turn, safe_faces, square_name
from omba.coach import hints, measure, puzzles
from omba.coach.counting import CountedTurn, counted_turns
from omba.coach.practice import mark
from omba.coach.reasons import Reason
from omba.coach.refutation import Refutation, refute
from omba.coach.review import ReviewedTurn, check_length, stood_in
from omba.coach.stars import Choice, MatchRating, choices
from omba.coach.summary import Summary
from omba.engine.analysis import RatedMove, analyse
from omba.game import Move, Position, Record, Seat
from omba.game.record import name_of


def analysis(position: Position) -> answers.PositionAnalysis:
    before = analyse(position)
    by_roll = {roll: analyse(position, roll) for roll in position.rolls()}
    rolls: list[answers.RollAnalysis] = [
        {"roll": roll, "chances": dict(rolled.chances), "moves": _ranked(rolled.moves, position.turn)}
        for roll, rolled in by_roll.items()
    ]
    return {"position": str(position), "exact": before.exact, "chances": dict(before.chances), "rolls": rolls}


def hint(position: Position, roll: int) -> answers.Hint:
    found = hints.hint(position, roll)
    return {
        "move": str(found.move),
        "chance": found.chance,
        "exact": found.exact,
        "reasons": _reasons(found.reasons),
        "refutation": _refutation(position, roll, found.refutation) if found.refutation else None,
    }


def _refutation(position: Position, roll: int, shown: Refutation) -> answers.Refutation:
    after = position.play(roll, shown.tempting)
    return {
        "tempting": legal_move(position, roll, shown.tempting),
        "position": str(after),
        "safe_faces": safe_faces(after),
        "seat": shown.seat,
        "roll": shown.roll,
        "reply": legal_move(after, shown.roll, shown.reply),
        "result": str(after.play(shown.roll, shown.reply)),
        "chance": shown.chance,
    }


def reply(position: Position, roll: int, move: Move) -> answers.Reply:
    found = refute(position, roll, analyse(position, roll), move)
    return {"refutation": _refutation(position, roll, found) if found else None}


def puzzle(grade: puzzles.Grade, seed: int) -> answers.Puzzle:
    return posed(puzzles.puzzle(grade, seed))


def posed(made: puzzles.Puzzle) -> answers.Puzzle:
    return {
        "mark": mark(made),
        "position": str(made.position),
        "roll": made.roll,
        "answers": [str(move) for move in made.answers],
        "moves": _ranked(made.analysis.moves, made.position.turn),
        "reasons": _reasons(made.reasons),
    }


def opened_record(source: bytes) -> Json:
    """Already encoded, since it may be long."""
    record = _reviewable(source)
    away = stood_in(record)
    opened: answers.OpenedRecord = {
        "text": str(record),
        "start": str(record.start),
        "turns": [played_turn(record, index, index in away) for index in range(len(record.turns))],
        "names": {seat: name for seat in record.start.seats if (name := name_of(record, seat))},
        "winner": record.winner,
    }
    return to_json(opened)


def game_in(body: requests.ReviewRequest) -> tuple[Position, list[CountedTurn]]:
    """Not the Record itself, which would be parsed again by the process that unpickles it."""
    record = _reviewable(body["record"])
    return record.start, counted_turns(record, body.get("aided") or (), body.get("first_choices"))


def reviewed_turn(reviewed: ReviewedTurn) -> answers.ReviewedTurn:
    first = reviewed.first_choice
    return {
        "seat": reviewed.seat,
        "turn": str(reviewed.turn),
        "before": dict(reviewed.before),
        "rolled": dict(reviewed.rolled),
        "after": dict(reviewed.after),
        "luck": reviewed.luck,
        "loss": reviewed.loss,
        "best": str(reviewed.best) if reviewed.best else None,
        "exact": reviewed.exact,
        "mistake": reviewed.mistake,
        "found": reviewed.credit > 0,
        "helped": reviewed.helped,
        "first_choice": {"move": str(first.turn.move), "loss": first.loss} if first else None,
        "moves": _ranked(reviewed.moves, reviewed.seat),
        "reasons": _reasons(reviewed.reasons),
        "answers": {str(move): _reasons(why) for move, why in reviewed.answers.items()},
    }


def review_summary(summary: Summary) -> answers.ReviewSummary:
    seats = [cast(answers.SeatReview, asdict(seat)) for seat in summary.seats]
    for shown, seat in zip(seats, summary.seats, strict=True):
        shown["shares"] = [{"cause": cause, "share": share} for cause, share in seat.shares.items()]
    return {"seats": seats, "mistakes": list(summary.mistakes), "exact": summary.exact}


def choices_in(
    sources: Sequence[str], seat: Seat, aided: Sequence[Sequence[int]], first_choices: Sequence[Mapping[str, str]]
) -> list[Choice]:
    return choices([_reviewable(source) for source in sources], seat, aided, first_choices)


def stars(found: MatchRating) -> answers.MatchStars:
    best: answers.BestMove | None = None
    if choice := found.best:
        assert choice.turn.roll
        best = {
            "game": choice.game,
            "turn": choice.index,
            "position": str(choice.position),
            "roll": choice.turn.roll,
            "move": str(choice.turn.move),
            "reasons": _reasons(found.reasons),
        }
    return {"best": best, "stars": list(found.stars), "decisions": found.decisions, "given_away": found.given_away}


def steps_in(body: requests.AssessRequest) -> tuple[list[CountedTurn], measure.Tally]:
    """The turns to judge, and what can be counted without judging."""
    record, seat = _reviewable(body["record"]), Seat(body["seat"])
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


def _reviewable(source: str | bytes) -> Record:
    record = Record.parse(source)
    check_length(record)
    return record


def _ranked(moves: Iterable[RatedMove], mover: Seat) -> list[answers.RankedMove]:
    return [{"move": str(rated.move), "chance": rated.chances[mover]} for rated in moves]


def _reasons(reasons: Iterable[Reason]) -> list[answers.Reason]:
    return [
        {"code": it.code, "seat": it.seat, "square": square_name(it.square), "count": it.count, "other": it.other}
        for it in reasons
    ]
