"""What a player did well in a match, whatever the dice did: their best move, and the stars for good play."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from statistics import fmean

from omba.coach.counting import counted_turns
from omba.coach.reasons import Reason
from omba.coach.review import ReviewedTurn, is_real
from omba.game import Position, Record, Seat, Turn

FEWEST_DECISIONS = 5
MOST_JUDGED = 200
"""Bounds the work. A first-to-three duel has about a tenth as many choices."""

STAR_LIMITS = {
    "pip": (0.08, 0.05),
    "gilda": (0.07, 0.04),
    "otto": (0.06, 0.03),
    "bruno": (0.04, 0.02),
    "inka": (0.025, 0.015),
    "mora": (0.015, 0.005),
}
"""The most chance that may be given away for each real decision, for the first star and for the second."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A turn with several moves. `game` and `index` count from 0."""

    game: int
    index: int
    position: Position
    turn: Turn
    changed: bool
    """Another move was played, after a second look."""


@dataclass(frozen=True, slots=True)
class MatchRating:
    best: Choice | None
    reasons: tuple[Reason, ...]
    decisions: int
    given_away: float | None
    """For each real decision, if there was one."""
    stars: tuple[bool, ...]


def choices(
    records: Sequence[Record],
    seat: Seat,
    aided: Sequence[Collection[int]] = (),
    first_choices: Sequence[Mapping[str, str]] = (),
) -> list[Choice]:
    """The seat's latest turns that count. `aided` and `first_choices` have an entry for each game."""
    games = zip(records, chain(aided, repeat(())), chain(first_choices, repeat(None)), strict=False)
    return [
        Choice(game, it.index, it.position, it.chosen, it.helped)
        for game, marked in enumerate(games)
        for it in counted_turns(*marked)
        if it.counts and it.position.turn is seat
    ][-MOST_JUDGED:]


def rate_match(judged: Sequence[tuple[Choice, ReviewedTurn]], rival: str | None) -> MatchRating:
    """Stars take a rival, and enough real decisions."""
    losses = [reviewed.loss for _, reviewed in judged if is_real(reviewed)]
    given_away = fmean(losses) if losses else None
    stars: tuple[bool, ...] = (False, False)
    if rival and len(losses) >= FEWEST_DECISIONS:
        stars = tuple(fmean(losses) <= limit for limit in STAR_LIMITS[rival])
    if finds := [pair for pair in judged if pair[1].credit and not pair[0].changed]:
        best, reviewed = max(finds, key=lambda pair: (_is_explained(pair[1]), pair[1].credit))
        return MatchRating(best, reviewed.reasons if _is_explained(reviewed) else (), len(losses), given_away, stars)
    return MatchRating(None, (), len(losses), given_away, stars)


def _is_explained(reviewed: ReviewedTurn) -> bool:
    """The reasons are for the engine's first move, and may be untrue of another that is as good."""
    return reviewed.turn.move == reviewed.best and reviewed.reasons[0].code != "no_plain_reason"
