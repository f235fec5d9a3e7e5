"""A match's rating, with no host."""

from omba.coach.review import review_turn
from omba.coach.stars import choices, rate_match


def judged(records, seat, rival, aided=()):
    return rate_match([(it, review_turn(it.position, it.turn)) for it in choices(records, seat, aided)], rival)
