"""The JSON of analyses, hints, puzzles and reviews. Chances are fractions, for the seats that are in."""

from omba.app.answers import LegalMove, PlayedTurn, Problem, SafeFaces, SquareName
from omba.coach.headline import Cause, Headline
from omba.coach.puzzles import Grade
from omba.coach.reasons import ReasonCode
from omba.game import Seat
from omba.typed import TypedDict

Chances = dict[Seat, float]


class Reason(TypedDict):
    """Something true of a move, which tells it apart from a clearly worse one. The code says which facts are set."""

    code: ReasonCode
    seat: Seat | None
    square: SquareName | None
    count: int | None
    other: int | None


class RankedMove(TypedDict):
    """The chance is the mover's. Lists of these have the best first."""

    move: str
    chance: float


class RollAnalysis(TypedDict):
    """The chances are those after the best move, or after going out."""

    roll: int
    chances: Chances
    moves: list[RankedMove]


class PositionAnalysis(TypedDict):
    position: str
    exact: bool
    chances: Chances
    rolls: list[RollAnalysis]


class Refutation(TypedDict):
    """The position and safe faces are those after the tempting move. `result` and `chance` are after the reply."""

    tempting: LegalMove
    position: str
    safe_faces: SafeFaces
    seat: Seat
    roll: int
    reply: LegalMove
    result: str
    chance: float


class Reply(TypedDict):
    """There is no refutation if no next roll shows the move to be worse than the best."""

    refutation: Refutation | None


class Hint(TypedDict):
    move: str
    chance: float
    exact: bool
    reasons: list[Reason]
    refutation: Refutation | None


class Puzzle(TypedDict):
    """`mark` is the same for a puzzle and its turned or mirrored forms."""

    mark: int
    position: str
    roll: int
    answers: list[str]
    moves: list[RankedMove]
    reasons: list[Reason]


class DailyPuzzle(Puzzle):
    grade: Grade
    seed: int


class SavedFault(TypedDict):
    """Which part of a saved file is refused, and why."""

    index: int
    problem: Problem


class OpenedRecord(TypedDict):
    """`text` is the clean form. `names` has only the seats that the record names."""

    text: str
    start: str
    turns: list[PlayedTurn]
    names: dict[Seat, str]
    winner: Seat | None


class FirstChoice(TypedDict):
    move: str
    loss: float


class ReviewedTurn(TypedDict):
    """`rolled` is after the roll with the best move, and `after` with the one played. The reasons are for `best`.

    `found`: it was the best move, and hard to find. `answers`: after a mistake, the moves as good as the best, and why.
    A `helped` move is not judged. If it replaced a `first_choice`, `mistake` is about that.
    """

    seat: Seat
    turn: str
    before: Chances
    rolled: Chances
    after: Chances
    luck: float
    loss: float
    best: str | None
    exact: bool
    mistake: bool
    found: bool
    helped: bool
    first_choice: FirstChoice | None
    moves: list[RankedMove]
    reasons: list[Reason]
    answers: dict[str, list[Reason]]


class Share(TypedDict):
    cause: Cause
    share: float


class SeatReview(TypedDict):
    """`start` and the five swings after it add up to `end`. `decisions` counts the turns that had a choice."""

    seat: Seat
    start: float
    dice: float
    own: float
    others: float
    resignations: float
    estimate: float
    end: float
    decisions: int
    given_away: float
    rolls: list[int]
    headline: Headline
    shares: list[Share]
    highest: float
    lowest: float
    real_decisions: int
    good_moves: int
    best_turn: int | None
    stand_in_turns: int


class ReviewSummary(TypedDict):
    """`mistakes` are indexes of turns, the costliest first."""

    seats: list[SeatReview]
    mistakes: list[int]
    exact: bool


class ReviewPart(TypedDict):
    """One line of a review: each turn in order, and then the summary. A problem ends it early."""

    turn: ReviewedTurn | None
    summary: ReviewSummary | None
    problem: Problem | None


class BestMove(TypedDict):
    """`game` and `turn` count from 0, and `position` is before the move. There may be no simple reason."""

    game: int
    turn: int
    position: str
    roll: int
    move: str
    reasons: list[Reason]


class MatchStars(TypedDict):
    """`stars` are the two for good play. `given_away` is for each of the real, unaided `decisions`."""

    best: BestMove | None
    stars: list[bool]
    decisions: int
    given_away: float | None


class Mistake(TypedDict):
    """`turn` counts from 0, `position` is before the move, and `played` is the move first chosen."""

    turn: int
    position: str
    roll: int
    played: str
    loss: float
    exact: bool
    idea: str


class Assessment(TypedDict):
    """The numbers of `tally` add up across games. A game from a set-up position has none."""

    tally: dict[str, float]
    mistakes: list[Mistake]
