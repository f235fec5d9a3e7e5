"""What can be asked of the coach. Requests are checked here, and the host says where the work is done."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from omba.app import backup_check, requests, validation
from omba.app.coach import answers, practice, views
from omba.app.encoding import Json
from omba.app.problems import problem_of
from omba.coach.counting import CountedTurn, review_counted
from omba.coach.measure import judge
from omba.coach.progress import Progress, progress
from omba.coach.puzzles import of_day
from omba.coach.review import review_turn, standing
from omba.coach.second_look import Verdict, verdict
from omba.coach.stars import rate_match
from omba.coach.summary import ReviewTotals
from omba.engine.bots import rival_of
from omba.engine.checks import check_decision
from omba.game import Move, Position, Seat
from omba.game.checks import as_roll
from omba.tables.refusals import RefusalError

T = TypeVar("T")

MOST_GAMES = 33
"""A match to nine wins, among four."""
LARGEST_SEED = 2**53 - 1
"""The page's numbers are whole up to here."""
LARGEST_SUM = 1e15


class CoachExecutor(Protocol):
    """Runs calls, perhaps in another process, or refuses as busy."""

    async def ask(self, question: Callable[[], T]) -> T:
        """Someone is waiting for this."""

    async def read(self, reading: Callable[[], T]) -> T:
        """This needs no engine."""

    async def review(self, step: Callable[[], T]) -> T:
        """One of many steps, which give way to questions."""


def _decision(body: requests.HintRequest) -> tuple[Position, int]:
    position, roll = validation.position(body["position"]), as_roll(body["roll"])
    check_decision(position, roll)
    return position, roll


def _legal_move(body: requests.VerdictRequest) -> tuple[Position, int, Move]:
    position, roll, move = validation.position(body["position"]), as_roll(body["roll"]), Move.parse(body["move"])
    position.play(roll, move)
    return position, roll, move


class Coaching:
    """A public method that takes a `body` and returns JSON is a question: the page can `ask` it of either host."""

    def __init__(self, executor: CoachExecutor) -> None:
        self._executor = executor

    async def analysis(self, body: requests.PositionRequest) -> answers.PositionAnalysis:
        """Everyone's chances before the roll, and the moves of each face that can stand."""
        position = validation.position(body["position"])
        check_decision(position)
        return await self._executor.ask(partial(views.analysis, position))

    async def hint(self, body: requests.HintRequest) -> answers.Hint:
        """The best move for a roll, and why."""
        return await self._executor.ask(partial(views.hint, *_decision(body)))

    async def verdict(self, body: requests.VerdictRequest) -> Verdict:
        """What a move would give away, and whether it deserves a second look."""
        return await self._executor.ask(partial(verdict, *_legal_move(body)))

    async def reply(self, body: requests.VerdictRequest) -> answers.Reply:
        """The next player's roll and move that punish a move."""
        return await self._executor.ask(partial(views.reply, *_legal_move(body)))

    async def puzzle(self, body: practice.PuzzleRequest) -> answers.Puzzle:
        """A grade and a seed always give the same puzzle."""
        if not 0 <= body["seed"] <= LARGEST_SEED:
            raise validation.invalid("seed", f"give a whole number from 0 to {LARGEST_SEED}")
        return await self._executor.ask(partial(views.puzzle, body["grade"], body["seed"]))

    async def daily(self, body: practice.DailyRequest) -> answers.DailyPuzzle:
        """The puzzle of a date, which is the same on every host."""
        grade, seed = of_day(validation.day(body["date"]))
        return {**await self.puzzle({"grade": grade, "seed": seed}), "grade": grade, "seed": seed}

    async def check_saved(self, body: requests.SavedParts) -> list[answers.SavedFault]:
        """The first of these parts of a saved file that can't be restored, if there is one."""
        return await self._executor.read(partial(backup_check.first_fault, body["parts"]))

    async def mistake(self, body: practice.MistakeRequest) -> answers.Puzzle:
        """A decision as a puzzle, turned or mirrored in another way at each try."""
        return await self._executor.ask(partial(practice.posed_again, *_decision(body), body["tries"]))

    async def schedule(self, body: practice.TryRequest) -> practice.Memory:
        """When a mistake that has just been tried comes back."""
        return practice.after_try(body)

    async def fresh(self, body: practice.FreshRequest) -> practice.FreshPuzzle:
        """A puzzle that the player has not seen, at the grade that their results call for."""
        practice.check_fresh(body)
        return await self._executor.ask(partial(practice.fresh, body))

    async def open_record(self, source: bytes) -> Json:
        return await self._executor.read(partial(views.opened_record, source))

    async def review(self, body: requests.ReviewRequest) -> AsyncIterator[answers.ReviewPart]:
        """Refuses at once, or else gives each turn and then the summary. A turn is judged only when it is asked for."""
        return self._parts(*await self._executor.read(partial(views.game_in, body)))

    async def stars(self, body: requests.StarsRequest) -> answers.MatchStars:
        """A player's best move in the games of a match, and the stars that their play earned."""
        if len(body["records"]) > MOST_GAMES:
            raise validation.invalid("records", f"a match has {MOST_GAMES} games at most")
        rival = rival_of(validation.level(name, "rival")) if (name := body.get("rival")) else None
        aided, first = body.get("aided") or [], body.get("first_choices") or []
        find = partial(views.choices_in, body["records"], Seat(body["seat"]), aided, first)
        judged = [
            (choice, await self._executor.review(partial(review_turn, choice.position, choice.turn)))
            for choice in await self._executor.read(find)
        ]
        return views.stars(rate_match(judged, rival))

    async def assess(self, body: requests.AssessRequest) -> answers.Assessment:
        """What a game adds to a player's training record, and their mistakes in it."""
        steps, plain = await self._executor.read(partial(views.steps_in, body))
        judged = [await self._executor.review(partial(judge, step)) for step in steps]
        return views.assessment(judged, plain, Seat(body["seat"]))

    async def progress(self, body: requests.ProgressRequest) -> Progress:
        """What the sums of a player's assessments say."""
        for field, tallies in (("total", [body["total"]]), ("days", list(body["days"].values()))):
            if not all(abs(value) <= LARGEST_SUM for tally in tallies for value in tally.values()):
                raise validation.invalid(field, "no games add up to such a number")
        return progress(body["total"], body["days"])

    async def _parts(self, start: Position, turns: Sequence[CountedTurn]) -> AsyncIterator[answers.ReviewPart]:
        try:
            totals = ReviewTotals(start, await self._executor.review(partial(standing, start)))
            for turn in turns:
                reviewed = await self._executor.review(partial(review_counted, turn))
                totals.enter(reviewed)
                yield {"turn": views.reviewed_turn(reviewed), "summary": None, "problem": None}
            yield {"turn": None, "summary": views.review_summary(totals.summary()), "problem": None}
        except RefusalError as refusal:
            yield {"turn": None, "summary": None, "problem": problem_of(refusal)}
