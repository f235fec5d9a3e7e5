"""The processes and the thread that choose the moves of the server's bots."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from omba.engine.analysis import warm_up
from omba.engine.bots import COMPILED_LEVELS, bot
from omba.engine.process_pool import STUCK_SECONDS, ProcessPool
from omba.game import Move, Position
from omba.game.limits import STANDARD_CUBES
from omba.tables.refusals import Code, RefusalError


class BotPool:
    """Bots that need compiling have a pool to themselves. The rest are so quick that a thread serves them all.

    Searches enter that pool only as its processes come free, so a duel's move finds at most one search ahead of it.
    """

    def __init__(self, processes: int) -> None:
        self.compiled = ProcessPool(processes, warm_up, STUCK_SECONDS)
        self._plain = ThreadPoolExecutor(1, "omba-bots")
        self._search_places = asyncio.Semaphore(processes)

    async def choose(self, level: str, position: Position, roll: int) -> Move | None:
        executor = self.compiled if level in COMPILED_LEVELS else self._plain
        is_quick = executor is self._plain or _is_solved_duel(position)
        async with contextlib.nullcontext() if is_quick else self._search_places:
            return await asyncio.wrap_future(executor.submit(partial(_choose, level, position, roll)))

    def probe(self) -> None:
        """Refuses while the engine fails, and has it try again, since no table may be waiting to."""
        if self.compiled.failed:
            if not self.compiled.warming_up:
                self.compiled.warm_up()
            raise RefusalError(Code.BUSY, "The engine fails, so the strong and master bots can't move.")

    def close(self) -> None:
        self.compiled.close()
        self._plain.shutdown(cancel_futures=True)


def _is_solved_duel(position: Position) -> bool:
    """The cubes of a seat that is out make each duel a new one, which has to be solved first."""
    owners = set(position.seats).union(*position.stacks)
    return len(owners) == 2 and position.cubes <= STANDARD_CUBES


def _choose(level: str, position: Position, roll: int) -> Move | None:
    return bot(level).choose(position, roll)
