"""Reviews, hints, puzzles and the lesson. Every judgement comes from `engine.analyse`, so they all agree."""

from omba.coach.record_review import Review, TurnReview, review_record
from omba.coach.summary import SeatReview

__all__ = ["Review", "SeatReview", "TurnReview", "review_record"]
