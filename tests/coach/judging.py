"""A match's merit, with no host."""

from omba.coach.review import review_turn
from omba.coach.stars import choices, merit


def judged(records, seat, rival, aided=()):
    return merit([(it, review_turn(it.position, it.turn)) for it in choices(records, seat, aided)], rival)
