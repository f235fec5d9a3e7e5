"""A review's totals: what raised and lowered each seat's chance, and what decided its game."""

from dataclasses import dataclass, field, replace

from omba.coach.headline import Cause, Headline, Shares, played_well, shares_of, why_lost, why_won
from omba.coach.review import ReviewedTurn, chance_gained, is_real
from omba.engine.analysis import Analysis, Chances
from omba.game import FACES, Position, Seat


@dataclass(slots=True)
class SeatReview:
    """`start` and the five swings add up to `end`. A swing is a sum that may pass 1, so people are shown `shares`."""

    seat: Seat
    start: float
    dice: float = 0.0
    """Everyone's rolls."""
    own: float = 0.0
    others: float = 0.0
    """The seat's stand-in is one of them."""
    resignations: float = 0.0
    estimate: float = 0.0
    """Changes in the engine's estimate between turns, which no player caused."""
    end: float = 0.0
    decisions: int = 0
    given_away: float = 0.0
    rolls: list[int] = field(default_factory=lambda: [0] * len(FACES))
    headline: Headline = "unfinished"
    shares: Shares = field(default_factory=dict)
    """Of the result, once the seat has one."""
    highest: float = 0.0
    lowest: float = 1.0
    real_decisions: int = 0
    good_moves: int = 0
    """The real decisions without a mistake."""
    best_turn: int | None = None
    """The index of the best move found that gained most over a random move."""
    stand_in_turns: int = 0


@dataclass(frozen=True, slots=True)
class Summary:
    seats: tuple[SeatReview, ...]
    mistakes: tuple[int, ...]
    """Indexes of turns, the costliest first."""
    exact: bool


class ReviewTotals:
    """Takes a game's reviewed turns in order. `opening` has the chances at its start."""

    def __init__(self, start: Position, opening: Analysis) -> None:
        self.position = start
        self._reviews = {seat: SeatReview(seat, opening.chances[seat]) for seat in start.seats}
        self._chances = opening.chances
        self._exact = opening.exact
        self._note(opening.chances)
        self._count = 0
        self._mistakes: dict[int, tuple[Seat, float]] = {}
        self._gains = dict.fromkeys(start.seats, 0.0)
        self._stand_ins = dict.fromkeys(start.seats, 0.0)
        self._helped: dict[Seat, list[ReviewedTurn]] = {seat: [] for seat in start.seats}
        self._resigned: set[Seat] = set()
        self._ended_by_resignation = False

    def enter(self, reviewed: ReviewedTurn) -> None:
        turn, mover = reviewed.turn, self._reviews[reviewed.seat]
        for seat, review in self._reviews.items():
            review.estimate += chance_gained(seat, self._chances, reviewed.before)
            review.dice += chance_gained(seat, reviewed.before, reviewed.rolled)
            decided = chance_gained(seat, reviewed.rolled, reviewed.after)
            if turn.resigner:
                review.resignations += decided
            elif review is mover and not reviewed.stand_in:
                review.own += decided
            else:
                review.others += decided
        self._note(reviewed.before, reviewed.rolled, reviewed.after)
        if reviewed.stand_in:
            mover.stand_in_turns += 1
            self._stand_ins[mover.seat] -= reviewed.loss
        if reviewed.helped:
            self._helped[mover.seat].append(reviewed)
        if reviewed.counted:
            self._judge(mover, reviewed.counted, reviewed.credit)
        if turn.roll:
            mover.rolls[turn.roll - 1] += 1
        else:
            self._resigned.add(mover.seat)
        self.position = self.position.after(turn)
        self._chances = reviewed.after
        self._exact &= reviewed.exact
        self._count += 1
        self._ended_by_resignation = turn.resigner is not None

    def summary(self) -> Summary:
        seats = tuple(map(self._closed, self._reviews.values()))
        costliest = sorted(self._mistakes, key=lambda index: -self._mistakes[index][1])
        return Summary(seats, tuple(costliest), self._exact)

    def _note(self, *moments: Chances) -> None:
        for seat, review in self._reviews.items():
            chances = [moment.get(seat, 0.0) for moment in moments]
            review.highest, review.lowest = max(review.highest, *chances), min(review.lowest, *chances)

    def _judge(self, mover: SeatReview, reviewed: ReviewedTurn, credit: float) -> None:
        mover.decisions += len(reviewed.moves) > 1
        mover.given_away += reviewed.loss
        mover.real_decisions += is_real(reviewed)
        mover.good_moves += is_real(reviewed) and not reviewed.mistake
        if reviewed.mistake:
            self._mistakes[self._count] = mover.seat, reviewed.loss
        if credit > self._gains[mover.seat]:
            mover.best_turn, self._gains[mover.seat] = self._count, credit

    def _closed(self, review: SeatReview) -> SeatReview:
        seat, winner = review.seat, self.position.winner
        end: Chances = {winner: 1.0} if winner else self._chances
        has_result = seat is winner or seat not in self.position.seats
        shares = shares_of(self._changes(review), won=seat is winner) if has_result else {}
        return replace(
            review,
            estimate=review.estimate + chance_gained(seat, self._chances, end),
            end=end.get(seat, 0.0),
            rolls=list(review.rolls),
            shares=shares,
            headline=self._headline(review, shares) if has_result else "unfinished",
        )

    def _changes(self, review: SeatReview) -> dict[Cause, float]:
        stand_in = self._stand_ins[review.seat]
        return {
            "start": review.start - 1 / len(self._reviews),
            "dice": review.dice,
            "own": review.own,
            "stand_in": stand_in,
            "others": review.others - stand_in,
            "resignations": review.resignations,
        }

    def _headline(self, review: SeatReview, shares: Shares) -> Headline:
        erred = sum(loss for seat, loss in self._mistakes.values() if seat is review.seat)
        helped = self._helped[review.seat]
        if review.seat in self._resigned:
            return "resigned"
        if review.seat is not self.position.winner:
            return why_lost(shares, erred > 0 or any(it.loss >= it.least_mistake for it in helped))
        if self._ended_by_resignation:
            return "won_by_resignation"
        return why_won(shares, not helped and played_well(review.real_decisions, review.good_moves, erred))
