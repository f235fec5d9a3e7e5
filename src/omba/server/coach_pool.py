"""The low-priority processes that run the server's coach."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from omba.engine.priority import lower_priority, warm_up_at_low_priority
from omba.engine.process_pool import STUCK_SECONDS, ProcessPool
from omba.server.settings import Settings
from omba.tables.refusals import Code, RefusalError

T = TypeVar("T")
Work = Literal["reviews", "analyses"]

logger = logging.getLogger(__name__)


class CoachPool:
    """Reviews take turns for each process, one turn at a time, so other work finds at most one turn ahead of it.

    Records are read in a small process with no engine, so that a refusal never waits for analysis or compiling.
    """

    def __init__(self, settings: Settings) -> None:
        self._engine = ProcessPool(settings.analysis_processes, warm_up_at_low_priority, STUCK_SECONDS)
        self._reader = ProcessPool(1, lower_priority, STUCK_SECONDS)
        self._review_places = asyncio.Semaphore(settings.analysis_processes)
        self._waiting: Counter[Work] = Counter()
        self._room = settings.analysis_queue
        self._may_warm_up = settings.warm_up

    def warm_up(self) -> None:
        """Get ready for someone who may soon ask, unless the settings say to wait until they do."""
        if self._may_warm_up:
            self._may_warm_up = False
            self._engine.warm_up()

    async def ask(self, question: Callable[[], T]) -> T:
        """For an analysis, a hint or a puzzle."""
        self._admit("analyses")
        with self._waiting_as("analyses"):
            return await _result(self._engine, question)

    async def read(self, reading: Callable[[], T]) -> T:
        self._admit("reviews")
        self.warm_up()
        with self._waiting_as("reviews"):
            return await _result(self._reader, reading)

    async def review(self, step: Callable[[], T]) -> T:
        with self._waiting_as("reviews"):
            async with self._review_places:
                return await _result(self._engine, step)

    def close(self) -> None:
        self._engine.close()
        self._reader.close()

    def _admit(self, work: Work) -> None:
        if self._waiting[work] >= self._room:
            raise RefusalError(Code.BUSY, f"Too many {work} are waiting: the limit is {self._room}. Try again soon.")

    @contextlib.contextmanager
    def _waiting_as(self, work: Work) -> Iterator[None]:
        """A review counts only while it waits for work, so one whose reader has stalled or gone holds no place."""
        self._waiting[work] += 1
        try:
            yield
        finally:
            self._waiting[work] -= 1


async def _result(pool: ProcessPool, call: Callable[[], T]) -> T:
    try:
        return await asyncio.wrap_future(pool.submit(call))
    except ChildProcessError as error:
        logger.warning("An analysis failed. %s", error)
        raise RefusalError(Code.BUSY, "The engine stopped. Try again soon.") from error
