"""The worker that analyses, hints, makes puzzles and reviews."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from omba.app import requests
from omba.app.coach.service import Coaching
from omba.app.encoding import Json, to_json
from omba.browser.calls import Call, LoadEngine, calls_to, require_engine

T = TypeVar("T")


class _Bytes(Protocol):
    """A Uint8Array."""

    def to_bytes(self) -> bytes: ...


class _InlineExecutor:
    """Runs the coach's work in this worker, with no child process."""

    def __init__(self, load_engine: LoadEngine) -> None:
        self._load_engine = load_engine

    async def ask(self, question: Callable[[], T]) -> T:
        await require_engine(self._load_engine)
        return question()

    async def read(self, reading: Callable[[], T]) -> T:
        return reading()

    async def review(self, step: Callable[[], T]) -> T:
        return await self.ask(step)


class _Coach(Coaching):
    async def open_bytes(self, source: _Bytes) -> Json:
        return await self.open_record(source.to_bytes())

    async def tell_review(self, body: requests.ReviewRequest, tell: Callable[[str], Awaitable[bool]]) -> None:
        """The page says after each part whether to go on. Its other requests are answered between parts."""
        async for part in await self.review(body):
            if not await tell(str(to_json(part))):
                return


async def start(_page_store: object, load_engine: LoadEngine) -> Call:
    return calls_to(_Coach(_InlineExecutor(load_engine)))
