"""The worker that keeps tables and plays their bots."""

import contextlib

from omba.app import answers
from omba.app.play import Play, Rules
from omba.browser.calls import Call, LoadEngine, calls_to, require_engine
from omba.browser.store import BrowserStore, PageStore
from omba.engine.bots import COMPILED_LEVELS, bot
from omba.game import Move, Position
from omba.tables.bots import BotRunner
from omba.tables.dice import fair_die
from omba.tables.presence import Presence
from omba.tables.service import Tables
from omba.tables.table import Table


class _AlwaysPresent(Presence):
    """In a browser, every player is always present."""

    def at(self, table: Table) -> frozenset[str]:
        return frozenset([table.host])


class _Player(Play, Rules):
    def __init__(self, page_store: PageStore, load_engine: LoadEngine) -> None:
        super().__init__(Tables(BrowserStore(page_store), fair_die), _AlwaysPresent())
        self.lifetime = contextlib.AsyncExitStack()
        self._load_engine = load_engine
        self._warming_up = False

    async def status(self) -> answers.About:
        return self.about("", self._warming_up)

    async def choose(self, level: str, position: Position, roll: int) -> Move | None:
        if level in COMPILED_LEVELS:
            self._warming_up = True
            await require_engine(self._load_engine)
            self._warming_up = False
        return bot(level).choose(position, roll)


async def start(page_store: PageStore, load_engine: LoadEngine) -> Call:
    player = _Player(page_store, load_engine)
    await player.lifetime.enter_async_context(BotRunner(player.tables, player.choose).running())
    return calls_to(player)
