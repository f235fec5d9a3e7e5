"""What each kind of subscription sends. A feed runs until it is cancelled, or ends with a refusal."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from omba.app.encoding import to_json
from omba.app.events.answers import Board
from omba.app.events.changes import Part
from omba.app.views import View
from omba.server.api.hub import Hub
from omba.tables.table import Kind, Table
from omba.tables.tokens import digest

_BOARDS_GAP = 0.04
_GAMES_GAP = 0.5
_BYTES_A_SECOND = 50_000_000
"""What one event's public sockets may be sent together. A larger event is sent less often."""


@dataclass(eq=False)
class Feed:
    hub: Hub
    key: str
    token: str
    send: Callable[[str], Awaitable[None]]
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    text: str = ""
    """What a public socket was sent last."""
    view: View | None = None
    """The table as a page holds it."""

    async def whole_tables(self) -> None:
        await self._follow_table(lambda view: self._send_if_new(view.whole()))

    async def whole_events(self) -> None:
        with self.hub.events.subscribed(self.key, self.changed) as topic:
            await self.hub.read_event(self.key)
            while await self._next():
                await self._send_if_new(topic.current().seen_by(digest(self.token)).whole)
                await asyncio.sleep(len(self.text) * len(topic.subscribers) / _BYTES_A_SECOND)

    async def table_changes(self) -> None:
        async def send_change(view: View) -> None:
            if view is not self.view:
                await self.send(self.change_to(view))

        await self._follow_table(send_change)

    def change_to(self, view: View) -> str:
        """The caller must send it next."""
        earlier, self.view = self.view, view
        return view.since(earlier)

    async def event_changes(self, player: str | None) -> None:
        held: Part | None = None
        with self.hub.events.subscribed(self.key, self.changed) as topic:
            await self.hub.read_event(self.key)
            while await self._next():
                if (part := topic.current().seen_by(digest(self.token)).part(player)) != held:
                    await self.send(part.since(held))
                    held = part

    async def boards(self) -> None:
        """All the boards of the present round by their tables' ids, and then those that change."""
        versions: dict[str, int] | None = None
        snapshot, shown = None, list[str]()
        with self.hub.events.subscribed(self.key, self.changed) as topic, contextlib.ExitStack() as subscriptions:
            await self.hub.read_event(self.key)
            while await self._next():
                earlier = list(filter(None, map(self.hub.tables.latest, shown)))  # For a game's last move.
                if snapshot is not topic.current():
                    snapshot = topic.current()
                    event = snapshot.seen_by(digest(self.token)).event
                    shown = [it.games[-1].table for it in event.pairings if it.round == event.round]
                    # The earlier subscriptions end last, so that a table which stays isn't read again.
                    with subscriptions.pop_all():
                        for key in shown:
                            if not subscriptions.enter_context(self.hub.tables.subscribed(key, self.changed)).latest:
                                await self.hub.read_table(key)
                tables = [*earlier, *filter(None, map(self.hub.tables.latest, shown))]
                news = {it.id: _board(it) for it in tables if not versions or versions.get(it.id) != it.version}
                if news or versions is None:
                    await self.send(to_json(news))
                versions = {table.id: table.version for table in tables}
                await asyncio.sleep(_BOARDS_GAP)

    async def changed_games(self, tokens: Mapping[str, str]) -> None:
        """The ids of those games that have changed, after an empty list once no change can be missed.

        It never reads the database, and names a table only for its own tokens, so it tells a guesser nothing.
        """
        holders = {table_id.lower(): digest(token) for table_id, token in tokens.items()}

        def versions() -> set[tuple[str, int]]:
            tables = filter(None, map(self.hub.tables.latest, holders))
            return {(it.id, it.version) for it in tables if holders[it.id] == it.host or it.seats_of(holders[it.id])}

        with contextlib.ExitStack() as stack:
            for table_id in holders:
                stack.enter_context(self.hub.tables.subscribed(table_id, self.changed))
            told = versions()
            await self.send("[]")
            while await self._next():
                earlier, told = told, versions()
                if news := sorted(table_id for table_id, _ in told - earlier):
                    await self.send(to_json(news))
                    await asyncio.sleep(_GAMES_GAP)

    async def _next(self) -> bool:
        await self.changed.wait()
        self.changed.clear()
        return True

    async def _send_if_new(self, text: str) -> None:
        if text != self.text:
            self.text = text
            await self.send(text)

    async def _follow_table(self, send: Callable[[View], Awaitable[None]]) -> None:
        with self.hub.tables.subscribed(self.key, self.changed) as topic:
            await self.hub.read_table(self.key)
            self.changed.set()
            while await self._next():
                await send(await self.hub.view(topic.current(), self.token))


def _board(table: Table) -> Board:
    return {
        "position": str(table.position),
        "turn": table.position.turn,
        "waiting_since": table.waiting_since,
        "stand_in": [seat for seat, player in table.players.items() if player.stand_in],
        "rival": next((player.level for player in table.players.values() if player.kind is Kind.BOT), None),
    }
