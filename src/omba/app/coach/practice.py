"""The JSON of practice, and its checks. The page keeps every memory and mark, and sends what a question needs."""

from datetime import date
from typing import NotRequired

from omba.app import validation
from omba.app.coach import answers, views
from omba.app.requests import HintRequest, Request
from omba.coach import practice
from omba.coach.ideas import Idea
from omba.coach.puzzles import Grade
from omba.game import Position
from omba.typed import TypedDict

_LARGEST_SEED = 2**31
_LAST_YEAR = 9000
"""The date of the next try must still be a valid date."""


class Memory(Request):
    """How well a mistake is remembered, by FSRS. The dates are the player's own."""

    stability: float
    difficulty: float
    tries: int
    last: str
    due: str


class PuzzleRequest(Request):
    grade: Grade
    seed: int


class DailyRequest(Request):
    date: str


class MistakeRequest(HintRequest):
    tries: int


class TryRequest(Request):
    """A mistake has no memory before its first try."""

    memory: NotRequired[Memory | None]
    solved: bool
    today: str


class FreshRequest(Request):
    """`results` are the first tries since the player came to `grade`. `seen` has up to 1,000 puzzles' marks."""

    grade: Grade
    results: list[bool]
    seed: int
    seen: list[int]
    idea: NotRequired[Idea | None]


class FreshPuzzle(TypedDict):
    """Unless an idea was asked for, the grade and the seed are the puzzle's address."""

    grade: Grade
    seed: int
    puzzle: answers.Puzzle


def posed_again(position: Position, roll: int, tries: int) -> answers.Puzzle:
    return views.posed(practice.posed_again(position, roll, tries))


def after_try(body: TryRequest) -> Memory:
    before = _memory(kept) if (kept := body.get("memory")) else None
    stability, difficulty, tries, last, due = practice.after_try(before, body["solved"], _day(body["today"]))
    return {"stability": stability, "difficulty": difficulty, "tries": tries, "last": str(last), "due": str(due)}


def check_fresh(body: FreshRequest) -> None:
    if len(body["seen"]) > practice.REMEMBERED:
        raise validation.invalid("seen", f"send the latest {practice.REMEMBERED} marks at most")
    if not 0 <= body["seed"] <= _LARGEST_SEED:
        raise validation.invalid("seed", f"a seed is from 0 to {_LARGEST_SEED}")


def fresh(body: FreshRequest) -> FreshPuzzle:
    grade = practice.next_grade(body["grade"], body["results"])
    seed, found = practice.unseen(grade, body["seed"], set(body["seen"]), body.get("idea"))
    return {"grade": grade, "seed": seed, "puzzle": views.posed(found)}


def _memory(kept: Memory) -> practice.Memory:
    if not (0.001 <= kept["stability"] <= 1e6 and 1 <= kept["difficulty"] <= 10 and 0 < kept["tries"] < 1e6):
        raise validation.invalid("memory", "its stability, difficulty or tries are out of range")
    return practice.Memory(kept["stability"], kept["difficulty"], kept["tries"], _day(kept["last"]), _day(kept["due"]))


def _day(text: str) -> date:
    if (day := validation.day(text)).year > _LAST_YEAR:
        raise validation.invalid("today", f"a date's year is {_LAST_YEAR} at most")
    return day
