"""Every change to a table: load it, apply a pure function, store the result, and only then notify listeners."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from omba.game import Position, Seat, Turn
from omba.tables import actions, seating
from omba.tables.dice import Die
from omba.tables.recent import recent
from omba.tables.refusals import Code, RefusalError
from omba.tables.seat_actions import PATIENCE
from omba.tables.store import Store
from omba.tables.table import Dice, Player, Table
from omba.tables.tokens import digest, is_id, joining_token, new_id, new_token


class Tables:
    """Listeners hear of each table that this process stores, and of newer versions that it comes across."""

    def __init__(self, store: Store, die: Die, patience: float = PATIENCE) -> None:
        self.store = store
        self.die = die
        self.patience = patience
        self.before_change: list[Callable[[Table], Awaitable[None]]] = []
        self.on_stored: list[Callable[[Table], None]] = []
        self.on_newer: list[Callable[[Table], None]] = []
        self.on_forgotten: list[Callable[[Callable[[Table], bool]], None]] = []
        self._recent = recent(lambda table: table)

    async def create(
        self,
        start: Position,
        players: Sequence[Player],
        dice: Dice,
        hints: bool = False,
        match: int | None = None,
        patience: float | None = None,
    ) -> tuple[str, Table]:
        """The host's token and the new table."""
        token = new_token()
        table = seating.new_table(new_id(), digest(token), start, players, dice, time.time())
        table = replace(table, hints=hints, match=match, patience=patience)
        await self.store.add(table)
        self.announce(table)
        return token, table

    async def adopt(self, table: Table, replaces: int | None = None) -> Table:
        """Import a table from its host's browser, which may upload it again until someone else has joined."""
        if not await self._has_its_rematch(table):
            table = replace(table, rematch=None)
        while not await self.store.add(table):
            earlier = await self.get(table.id)
            again = seating.reimported(earlier, table, replaces)
            if again is earlier or await self._swap(earlier, again):
                return again
        self.announce(table)
        return table

    async def get(self, table_id: str) -> Table:
        """The table as the database has it now."""
        table_id = table_id.lower()
        known = self._recent.get(table_id)
        table = await self.store.load(table_id, known) if is_id(table_id) else None
        if table is None:
            self._recent.pop(table_id, None)
            raise RefusalError(Code.NO_TABLE, "No table has that code.")
        if table is not known:
            self._remember(table)
        return table

    async def join(self, table_id: str, name: str, key: str | None = None, program: bool = False) -> tuple[str, Table]:
        """A new guest's token, and the table with that guest. A repeat with the same key gets the same seat."""
        token = joining_token(table_id, key)
        return token, await self._change(
            table_id, lambda table: seating.join(table, digest(token), name, time.time(), program)
        )

    async def sit_down(self, table_id: str, old_token: str, name: str, key: str | None) -> tuple[str, Table]:
        """Join the series' latest game, or come back with an old token. A seat left between games begins the next."""
        token = old_token or joining_token(table_id, key)

        def seated(table: Table) -> Table:
            return seating.sit_down(table, digest(token), name, time.time(), returning=bool(old_token))

        while True:
            table = await self.get(table_id)
            if table.rematch:
                table_id = table.rematch
            elif table.record.finished and any(player.leaving for player in table.players.values()):
                linked, following = seating.rematch(table, new_id(), time.time())
                if await self._swap(table, linked, following := seated(following)):
                    return token, following
            elif (changed := seated(table)) is table or await self._swap(table, changed):
                return token, changed

    async def reissue(self, table_id: str, token: str, seat: Seat) -> tuple[str, Table]:
        """A new token, and the table with that seat given to it."""
        issued = new_token()
        return issued, await self._change(
            table_id, lambda table: seating.reissue(table, digest(token), seat, digest(issued), time.time())
        )

    async def act(self, table_id: str, token: str, version: int, action: actions.Action) -> Table:
        actor = digest(token)
        return await self._change(
            table_id,
            lambda table: actions.act(
                table, actor, version, action, self.die, time.time(), table.patience_or(self.patience)
            ),
        )

    async def play_for_bot(self, table: Table, turn: Turn) -> None:
        """Store a bot's roll and move together, unless someone changed the table while it was thinking."""
        await self._swap(table, *_with_next_game_if_due(actions.with_turn(table, turn, time.time())))

    async def rematch(
        self, table_id: str, token: str, lineup: seating.Lineup | None = None, reroll: bool | None = None
    ) -> Table:
        """The next game of the series, which the first to ask for it makes."""
        while True:
            table = await self.get(table_id)
            seating.admit_to_rematch(table, digest(token), lineup, reroll)
            if table.rematch:
                return await self.get(table.rematch)
            linked, following = seating.rematch(table, new_id(), time.time(), lineup, reroll)
            if await self._swap(table, linked, following):
                return following

    async def _has_its_rematch(self, table: Table) -> bool:
        following = await self.store.load(table.rematch) if table.rematch and is_id(table.rematch) else None
        return following is not None and seating.follows(following, table)

    async def _change(self, table_id: str, change: Callable[[Table], Table]) -> Table:
        """Try the cached table first, to save a read. A refusal or a repeat is confirmed against the stored one."""
        remembered: Table | None = self._recent.get(table_id.lower())
        while True:
            table = remembered or await self.get(table_id)
            try:
                changed = change(table)
            except RefusalError:
                if remembered is None:
                    raise
            else:
                if changed is table and remembered is None:
                    return table
                if changed is not table and await self._swap(table, *(stored := _with_next_game_if_due(changed))):
                    return stored[0]
            remembered = None

    async def _swap(self, old: Table, *new: Table) -> bool:
        for listener in self.before_change:
            await listener(old)
        swapped = await self.store.swap(old, *new)
        if swapped:
            for table in new:
                self.announce(table)
        return swapped

    def forget(self, is_gone: Callable[[Table], bool]) -> None:
        """Drop deleted tables from memory, and have the listeners do the same."""
        for table in list(filter(is_gone, self._recent.values())):
            del self._recent[table.id]
        for listener in self.on_forgotten:
            listener(is_gone)

    def announce(self, table: Table) -> None:
        """Tell the listeners of a table that this process has stored."""
        self._remember(table)
        for listener in self.on_stored:
            listener(table)

    def _remember(self, table: Table) -> None:
        known = self._recent.get(table.id)
        if known is None or table.version > known.version:
            self._recent[table.id] = table
            for listener in self.on_newer:
                listener(table)


def _with_next_game_if_due(table: Table) -> tuple[Table, ...]:
    """An event's next game is stored together with the end of the one before."""
    is_due = table.has_next_game and table.record.finished and not table.rematch
    return seating.with_next_game(table, new_id()) if is_due else (table,)
