"""A match that a server hands to its host's browser. The browser stores the rows first, and then has them deleted."""

from collections.abc import Awaitable, Callable, Sequence

from omba.app import requests, validation
from omba.tables.actions import admit
from omba.tables.refusals import Code, RefusalError
from omba.tables.rows import Row, to_row
from omba.tables.seat_actions import require_host
from omba.tables.service import Tables
from omba.tables.table import Kind, Table
from omba.tables.tokens import digest

Delete = Callable[[Sequence[Table]], Awaitable[bool]]
"""Deletes all the tables if each is still the stored version, and otherwise none."""


async def rows(tables: Tables, body: requests.HeldGames) -> list[Row]:
    return [to_row(table) for table in await _own_tables(tables, body)]


async def give_up(tables: Tables, delete: Delete, body: requests.HeldGames) -> None:
    found = await _own_tables(tables, body)
    is_current = [table.version for table in found] == [game.get("version") for game in body["games"]]
    if not (is_current and await delete(found)):
        raise RefusalError(Code.STALE_VERSION, "The match has changed since that version.")
    ids = {table.id for table in found}
    tables.forget(lambda table: table.id in ids)


async def _own_tables(tables: Tables, body: requests.HeldGames) -> list[Table]:
    found = []
    for game in validation.held_games(body):
        table, actor = await tables.get(game["id"]), digest(game["token"])
        admit(table, actor)
        require_host(table, actor)
        if table.event_slot or table.departed or any(p.kind in (Kind.GUEST, Kind.OPEN) for p in table.players.values()):
            raise RefusalError(Code.TOO_LATE, "A table that is open to guests stays on the server.")
        found.append(table)
    return found
