"""A whole record's review, as programs get it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from omba.coach.counting import counted_turns, review_counted
from omba.coach.review import ReviewedTurn, check_length, standing
from omba.coach.summary import ReviewTotals, SeatReview, Summary
from omba.game import Record, Seat
from omba.game.checks import as_type


@dataclass(frozen=True, slots=True)
class TurnReview:
    seat: Seat
    turn: str
    luck: float
    loss: float
    best: str | None
    """The best move, or None for going out and resigning."""
    exact: bool
    mistake: bool
    stand_in: bool


@dataclass(frozen=True, slots=True)
class Review:
    """`dataclasses.asdict` makes it equal to what `omba review --json` prints."""

    turns: list[TurnReview]
    seats: list[SeatReview]
    mistakes: list[int]
    """Indexes into `turns`, the costliest first."""
    exact: bool


def review_record(record: Record) -> Review:
    """Each turn's luck and loss, and each seat's totals, in a game that is finished or not."""
    check_length(as_type(record, Record, "record"))
    return as_review(*review_turns(record))


def review_turns(record: Record, advance: Callable[[int], None] = lambda _: None) -> tuple[list[ReviewedTurn], Summary]:
    """All that the coach finds, with its reasons. It calls `advance(1)` after each turn."""
    totals = ReviewTotals(record.start, standing(record.start))
    turns = []
    for turn in counted_turns(record):
        turns.append(review_counted(turn))
        totals.enter(turns[-1])
        advance(1)
    return turns, totals.summary()


def as_review(turns: Sequence[ReviewedTurn], summary: Summary) -> Review:
    return Review(list(map(_figures, turns)), list(summary.seats), list(summary.mistakes), summary.exact)


def _figures(it: ReviewedTurn) -> TurnReview:
    best = str(it.best) if it.best else None
    return TurnReview(it.seat, str(it.turn), it.luck, it.loss, best, it.exact, it.mistake, it.stand_in)
