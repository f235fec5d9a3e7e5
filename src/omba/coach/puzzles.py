"""Puzzles from the solver: moments of a standard duel where one idea is clearly best, and the obvious move is not."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple

from omba.coach.ideas import Idea, idea_missed
from omba.coach.reasons import Reason, has_simple_reason, reasons
from omba.engine import Analysis, analyse, bot
from omba.engine.scores import Score, free_cubes, lead, lead_in_faces
from omba.game import FACES, Move, OmbaError, Position, Seat
from omba.game.checks import shown

Grade = Literal["easy", "medium", "hard"]

TOLERANCE = 0.002
"""Moves this close to the best are answers too."""
OPEN_GAME = (0.25, 0.97)
"""The answer's chance: a lost game is no fun to solve, and a won one needs no thought."""
OPENING = 6
"""Turns to skip, since the same few openings come up again and again."""
VARIED_SEEDS = 10**10
"""From here on, games are played at random and looked at later. A beginner's games soon meet the same puzzles again."""
VARIED_OPENING = 12
LONGEST_GAME = 40
FACE_IN_CUBES = 2 / 3
WIN_IN_CUBES = 8
WEEKEND = (6, 7)


class Criteria(NamedTuple):
    moves: range
    margin: float
    """By how much the answers beat every other move."""
    depth: int
    """How far one must look: 0 is at the board after the move, 1 at the rival's replies, and 2 further still."""
    needs_plain_reason: bool


GRADES: dict[Grade, Criteria] = {
    "easy": Criteria(range(3, 6), 0.15, 0, needs_plain_reason=True),
    "medium": Criteria(range(4, 9), 0.10, 1, needs_plain_reason=True),
    "hard": Criteria(range(6, 99), 0.05, 2, needs_plain_reason=False),
}


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    roll: int
    answers: tuple[Move, ...]
    analysis: Analysis
    reasons: tuple[Reason, ...]
    """For the first answer."""


def puzzle(grade: Grade, seed: int) -> Puzzle:
    """The first puzzle of that grade to turn up in the games that the seed plays."""
    if grade not in GRADES:
        raise OmbaError(f"The grades are {', '.join(GRADES)}, and not {shown(grade)}.")
    decisions = _decisions(Random(f"{grade} {seed}"), varied=seed >= VARIED_SEEDS)
    candidates = (_as_puzzle(position, roll, GRADES[grade]) for position, roll in decisions)
    return next(filter(None, candidates))


def on_idea(idea: Idea, grade: Grade, seed: int) -> Iterator[Puzzle]:
    """Endless puzzles with the grade's moves and margin, in which the best of the wrong moves misses that idea."""
    for position, roll in _decisions(Random(f"{idea} {grade} {seed}"), varied=True):
        if clear := _clear_answers(position, roll, GRADES[grade]):
            answers, analysis = clear
            if idea_missed(position, roll, analysis, analysis.moves[len(answers)].move) == idea:
                yield Puzzle(position, roll, answers, analysis, reasons(position, roll, analysis))


def of_day(day: date) -> tuple[Grade, int]:
    """The grade and the seed of a day's puzzle: easy on school days, and medium at the weekend."""
    return "medium" if day.isoweekday() in WEEKEND else "easy", day.year * 10_000 + day.month * 100 + day.day


def _decisions(random: Random, *, varied: bool) -> Iterator[tuple[Position, int]]:
    """Every roll in every position of endless duels, played with rolls that have a move where possible."""
    player = bot("random" if varied else "beginner", random.getrandbits(64))
    while True:
        position = Position.start(first=random.choice((Seat.S, Seat.N)))
        for turn in range(LONGEST_GAME):
            if not (faces := position.safe_faces(position.turn)):
                break
            if turn >= (VARIED_OPENING if varied else OPENING):
                yield from ((position, face) for face in random.sample(faces, len(faces)))
            roll = random.choice(faces)
            position = position.play(roll, player.choose(position, roll))


def _clear_answers(position: Position, roll: int, demands: Criteria) -> tuple[tuple[Move, ...], Analysis] | None:
    if len(position.moves(roll)) not in demands.moves:
        return None
    analysis = analyse(position, roll)
    best = analysis.chances[position.turn]
    losses = {rated.move: best - rated.chances[position.turn] for rated in analysis.moves}
    answers = tuple(move for move, loss in losses.items() if loss <= TOLERANCE)
    is_clear = 2 * len(answers) < len(losses) and not any(
        TOLERANCE < loss < demands.margin + TOLERANCE for loss in losses.values()
    )
    return (answers, analysis) if is_clear and OPEN_GAME[0] <= best <= OPEN_GAME[1] else None


def _as_puzzle(position: Position, roll: int, demands: Criteria) -> Puzzle | None:
    if not (clear := _clear_answers(position, roll, demands)):
        return None
    answers, analysis = clear
    if _favourites(position, roll, lead_in_faces) & set(answers) or _depth(position, roll, answers) != demands.depth:
        return None
    why = reasons(position, roll, analysis)
    if demands.needs_plain_reason and not has_simple_reason(position, roll, analysis):
        return None
    return Puzzle(position, roll, answers, analysis, why)


def _depth(position: Position, roll: int, answers: tuple[Move, ...]) -> int | None:
    """How far one must look to see the answer. None if it then ties with a wrong move, and so is a guess."""
    for depth, score in enumerate((_static_score, _after_the_reply)):
        favourites = _favourites(position, roll, score)
        if favourites.intersection(answers):
            return depth if favourites.issubset(answers) else None
    return 2


def _favourites(position: Position, roll: int, score: Score) -> set[Move]:
    scores = {move: round(score(position.play(roll, move), position.turn), 6) for move in position.moves(roll)}
    highest = max(scores.values())
    return {move for move in scores if scores[move] == highest}


def _static_score(position: Position, seat: Seat) -> float:
    return lead(free_cubes)(position, seat) + FACE_IN_CUBES * lead_in_faces(position, seat)


def _after_the_reply(position: Position, seat: Seat) -> float:
    """The mean, over the rival's faces, of the static score after the rival's strongest reply."""
    return fmean(
        min((_static_score(position.play(face, reply), seat) for reply in position.moves(face)), default=WIN_IN_CUBES)
        for face in FACES
    )
