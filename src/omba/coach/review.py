"""One turn at a time: what the die did to everyone's chances, and what the move did."""

from dataclasses import dataclass, field, replace
from statistics import fmean

from omba.coach.reasons import Reason, reasons
from omba.engine.analysis import Analysis, Chances, RatedMove, analyse
from omba.game import TURN_LIMIT, Move, OmbaError, Position, Record, Seat, Turn

EXACT_MISTAKE = 0.02
ESTIMATED_MISTAKE = 0.03
"""Above the 95th percentile of the engine's error in a loss, which docs/reference/engine.md gives."""

SAME_CHANCE = 0.002

AS_GOOD = 0.005
"""A move this close to the best will do, when a mistake is tried again."""


@dataclass(frozen=True, slots=True)
class ReviewedTurn:
    seat: Seat
    turn: Turn
    before: Chances
    rolled: Chances
    """After the roll, with the best move."""
    after: Chances
    """After the move that was played, by the same analysis."""
    exact: bool
    moves: tuple[RatedMove, ...] = ()
    reasons: tuple[Reason, ...] = ()
    """For the best move."""
    answers: dict[Move, tuple[Reason, ...]] = field(default_factory=dict)
    """After a mistake, each move that is as good as the best, with reasons of its own."""
    stand_in: bool = False
    """A bot played it for a person who was away, who gets neither blame nor credit."""
    helped: bool = False
    """The move came from a hint, an undo or a second look, so it gets neither blame nor credit."""
    first_choice: "ReviewedTurn | None" = None
    """The move that was chosen before a second look, and then changed."""

    @property
    def counted(self) -> "ReviewedTurn | None":
        """What the player is judged by, if anything."""
        return self.first_choice if self.stand_in or self.helped else self

    @property
    def luck(self) -> float:
        return chance_gained(self.seat, self.before, self.rolled)

    @property
    def loss(self) -> float:
        return chance_gained(self.seat, self.after, self.rolled) if self.moves else 0.0

    @property
    def best(self) -> Move | None:
        return self.moves[0].move if self.moves else None

    @property
    def least_mistake(self) -> float:
        return EXACT_MISTAKE if self.exact else ESTIMATED_MISTAKE

    @property
    def mistake(self) -> bool:
        return self.counted is not None and self.counted.loss >= self.least_mistake

    @property
    def shortfalls(self) -> list[float]:
        """What each move gives away, the least first."""
        return [chance_gained(self.seat, rated.chances, self.rolled) for rated in self.moves]

    @property
    def credit(self) -> float:
        """What the move gained over a random move, if it was the best and at least half of the moves were mistakes."""
        if self.counted is not self or not self.moves or self.loss > SAME_CHANCE:
            return 0.0
        mistakes = sum(shortfall >= self.least_mistake for shortfall in self.shortfalls)
        return fmean(self.shortfalls) if 2 * mistakes >= len(self.moves) else 0.0


def is_real(reviewed: ReviewedTurn) -> bool:
    """A decision is real if some move would have been a mistake."""
    return bool(reviewed.moves) and reviewed.shortfalls[-1] >= reviewed.least_mistake


def check_length(record: Record) -> None:
    """Any game that a table can play can be reviewed, and no longer one."""
    if (count := len(record.turns)) > TURN_LIMIT:
        message = f"this record has {count:,} turns, and a review takes {TURN_LIMIT:,} at most"
        raise OmbaError(message, "too_long_to_review", {"count": count, "limit": TURN_LIMIT})


def stood_in(record: Record) -> frozenset[int]:
    """The indexes of the turns that a stand-in played. The tag is free text, so what names no turn is ignored."""
    numbers = set(record.tags.get("StandIn", "").replace(",", " ").split())
    return frozenset(index for index, turn in enumerate(record.turns) if turn.roll and str(index + 1) in numbers)


def review_turn(position: Position, turn: Turn, stand_in: bool = False) -> ReviewedTurn:
    """Judge a turn that was played in that position. No other turn bears on it."""
    following = position.after(turn)
    before = analyse(position)
    if turn.resigner:
        left = standing(following)
        exact = before.exact and left.exact
        return ReviewedTurn(turn.resigner, turn, before.chances, before.chances, left.chances, exact)
    assert turn.roll
    rolled = analyse(position, turn.roll)
    if turn.move is None:
        rest = {seat: rolled.chances[seat] for seat in following.seats}
        return ReviewedTurn(position.turn, turn, before.chances, rest, rest, rolled.exact, stand_in=stand_in)
    after = next(rated.chances for rated in rolled.moves if rated.move == turn.move)
    why = reasons(position, turn.roll, rolled)
    reviewed = ReviewedTurn(
        position.turn, turn, before.chances, rolled.chances, after, rolled.exact, rolled.moves, why, stand_in=stand_in
    )
    return replace(reviewed, answers=_answers(position, turn.roll, rolled)) if reviewed.mistake else reviewed


def _answers(position: Position, roll: int, rolled: Analysis) -> dict[Move, tuple[Reason, ...]]:
    """Reasons are given for an analysis's first move, so each takes that place in turn."""
    return {
        rated.move: reasons(position, roll, replace(rolled, moves=(rated, *(it for it in rolled.moves if it != rated))))
        for rated in rolled.moves
        if chance_gained(position.turn, rated.chances, rolled.chances) < AS_GOOD
    }


def standing(position: Position) -> Analysis:
    """The chances in any position, a finished one too."""
    return Analysis({position.winner: 1.0}, exact=True) if position.winner else analyse(position)


def chance_gained(seat: Seat, earlier: Chances, later: Chances) -> float:
    """What a seat gained. One that is out has no chance."""
    return later.get(seat, 0.0) - earlier.get(seat, 0.0)
