"""Practice: mistakes posed again at growing intervals, and puzzles that a player has not met."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, date, datetime, time
from itertools import count
from typing import NamedTuple
from zlib import crc32

from fsrs import Card, Rating, Scheduler, State

from omba.coach.ideas import Idea
from omba.coach.puzzles import GRADES, TOLERANCE, VARIED_SEEDS, Grade, Puzzle, on_idea, puzzle
from omba.coach.reasons import CLEARLY_WORSE_BY_ESTIMATE, reasons
from omba.coach.symmetry import symmetries
from omba.engine import analyse
from omba.game import Position

REMEMBERED = 1000
"""No puzzle comes again within so many."""
LATEST = 5
SOLVED_TO_RISE = 4
MISSED_TO_FALL = 3
LONGEST_WAIT = 365

# Whole days only: a second try within minutes would test the memory of a square, and not the idea.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_WAIT, enable_fuzzing=False)


class Memory(NamedTuple):
    """What FSRS knows of one mistake."""

    stability: float
    difficulty: float
    tries: int
    last: date
    due: date


def posed_again(position: Position, roll: int, tries: int) -> Puzzle:
    """A decision from a game, turned or mirrored differently at each try."""
    others = list(dict.fromkeys(symmetries(position)))
    image = others[(tries + 1) % len(others)]
    analysis = analyse(image, roll)
    enough = analysis.chances[image.turn] - (TOLERANCE if analysis.exact else CLEARLY_WORSE_BY_ESTIMATE)
    answers = tuple(rated.move for rated in analysis.moves if rated.chances[image.turn] >= enough)
    return Puzzle(image, roll, answers, analysis, reasons(image, roll, analysis))


def after_try(memory: Memory | None, solved: bool, today: date) -> Memory:
    """A miss comes back tomorrow. A right answer after a longer gap makes the next interval longer."""
    card = Card(0)
    if memory:
        today = max(today, memory.last)
        card = Card(0, State.Review, None, memory.stability, memory.difficulty, last_review=_start(memory.last))
    card, _ = _SCHEDULER.review_card(card, Rating.Good if solved else Rating.Again, _start(today))
    assert card.stability
    assert card.difficulty
    due = card.due.date() if solved else date.fromordinal(today.toordinal() + 1)
    return Memory(card.stability, card.difficulty, memory.tries + 1 if memory else 1, today, due)


def next_grade(grade: Grade, results: Sequence[bool]) -> Grade:
    """`results` are the first tries since the player came to this grade."""
    grades, latest = list(GRADES), results[-LATEST:]
    step = (latest.count(True) >= SOLVED_TO_RISE) - (latest.count(False) >= MISSED_TO_FALL)
    return grades[min(max(grades.index(grade) + step, 0), len(grades) - 1)]


def mark(posed: Puzzle) -> int:
    """A short hash that is the same for a puzzle turned or mirrored. A collision only skips a puzzle."""
    return crc32(f"{min(map(str, symmetries(posed.position)))} {posed.roll}".encode())


def unseen(grade: Grade, seed: int, seen: Collection[int], idea: Idea | None = None) -> tuple[int, Puzzle]:
    """The first puzzle whose mark is new, searching from that seed among the varied ones, and its own seed."""
    seed += VARIED_SEEDS
    candidates: Iterator[tuple[int, Puzzle]] = (
        ((seed, one) for one in on_idea(idea, grade, seed)) if idea else ((n, puzzle(grade, n)) for n in count(seed))
    )
    return next(found for found in candidates if mark(found[1]) not in seen)


def _start(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
