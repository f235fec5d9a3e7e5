"""What can be asked about tables, and whatever else needs no engine. A change is stored before it is answered."""

import json
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from omba.app import answers, requests, table_import, validation, views
from omba.app.encoding import Json, with_field
from omba.engine.bots import COMPILED_LEVELS, LEVELS, RIVALS
from omba.game import Seat
from omba.tables.actions import admit, unknown_token
from omba.tables.presence import Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.rows import Row
from omba.tables.service import Tables
from omba.tables.table import Dice, Table
from omba.tables.tokens import digest


class CreatedTable(NamedTuple):
    """The answer about a new table, whose id the caller doesn't know yet."""

    answer: Json
    table_id: str


Shown = Callable[[Table, str], Awaitable[Table]]
"""A table as a token may see it, or a refusal."""


async def _whole(table: Table, _token: str) -> Table:
    return table


class Rules:
    """Questions that need no engine, so that a browser answers them in the worker that plays."""

    async def outlook(self, body: requests.PositionRequest) -> answers.Outlook:
        """All that the mover could do on each face, so that the page can explain without knowing the rules."""
        return views.outlook(validation.position(body["position"]))


class Play:
    def __init__(self, tables: Tables, presence: Presence, shown: Shown = _whole) -> None:
        self._shown = shown
        self.tables = tables
        self.encode = views.Encoder(presence, tables.patience)

    def about(self, build: str, warming_up: bool) -> answers.About:
        return {
            "build": build,
            "levels": list(LEVELS),
            "rivals": list(RIVALS),
            "compiled_levels": list(COMPILED_LEVELS),
            "warming_up": warming_up,
            "now": time.time(),
            "patience": self.tables.patience,
        }

    async def create_table(self, body: requests.NewTable) -> CreatedTable:
        players, dice = validation.players(body), Dice(body.get("dice") or Dice.DRAWN)
        hints, match = bool(body.get("hints")), validation.match(body.get("match"))
        patience = validation.patience(body["patience"]) if "patience" in body else None
        token, table = await self.tables.create(validation.start(body), players, dice, hints, match, patience)
        return CreatedTable(with_field({"token": token}, "table", self.encode(table)), table.id)

    async def table(self, table_id: str, token: str = "") -> Json:
        return self.encode(await self._look(table_id, token))

    async def me(self, table_id: str, token: str) -> answers.Me:
        """A deleted table is refused like a wrong token. That tells a guesser nothing, so no rate need count it."""
        try:
            table, actor = await self.tables.get(table_id), digest(token)
        except RefusalError as refusal:
            raise unknown_token() if refusal.code is Code.NO_TABLE else refusal from None
        return {"host": actor == table.host, "seats": admit(table, actor)}

    async def places(self, body: requests.HeldGames) -> Json:
        """Many games at once, but for those that the asker is up to date with. As in `me`, a guesser learns nothing."""
        places = [await self._place(game) for game in validation.held_games(body)]
        return Json(f"[{','.join(filter(None, places))}]")

    async def _place(self, game: requests.HeldGame) -> Json | None:
        actor, departure = digest(game["token"]), None
        try:
            table = await self.tables.get(game["id"])
            departure = table.departed.get(actor)
            seats = admit(table, actor)
            if table.version == game.get("version"):
                return None
            table = await self._shown(table, game["token"])
        except RefusalError as refusal:
            if refusal.code not in (Code.NO_TABLE, Code.BAD_TOKEN):
                raise
            how = {"left": departure.left} if departure else {}
            return Json(json.dumps({"id": game["id"], "seats": [], "table": None, **how}))
        return with_field({"id": game["id"], "seats": seats}, "table", self.encode(table))

    async def act(self, table_id: str, token: str, body: requests.Action) -> Json:
        table = await self.tables.act(table_id, token, body["version"], validation.action(body))
        return self.encode(await self._answered(table, token))

    async def join(self, table_id: str, body: requests.NewGuest, token: str = "") -> Json:
        name, key = validation.name(body.get("name")), validation.key(body.get("key"))
        await self._look(table_id, token)
        return await self._joined(*await self.tables.join(table_id, name, key, bool(body.get("program"))))

    async def sit_down(self, table_id: str, token: str, body: requests.NewGuest) -> Json:
        name, key = validation.name(body.get("name")), validation.key(body.get("key"))
        await self._look(table_id, token)
        return await self._joined(*await self.tables.sit_down(table_id, token, name, key))

    async def reissue(self, table_id: str, token: str, seat: str) -> Json:
        return await self._joined(*await self.tables.reissue(table_id, token, Seat(seat)))

    async def rematch(self, table_id: str, token: str, body: requests.NewRematch | None = None) -> CreatedTable:
        body = body or {}
        table = await self.tables.rematch(table_id, token, validation.lineup(body), body.get("reroll"))
        return CreatedTable(self.encode(await self._answered(table, token)), table.id)

    async def record(self, table_id: str, token: str = "") -> str:
        return str((await self._look(table_id, token)).tagged_record())

    async def adopt(self, token: str, row: Row, replaces: int | None = None) -> CreatedTable:
        table = await self.tables.adopt(table_import.unpack(row, digest(token), time.time()), replaces)
        return CreatedTable(self.encode(table), table.id)

    async def _look(self, table_id: str, token: str) -> Table:
        """The table as that token may see it. A locked event's is refused to outsiders."""
        return await self._shown(await self.tables.get(table_id), token)

    async def _answered(self, table: Table, token: str) -> Table:
        """The token has been admitted, and only a finished game can have a name to hide."""
        return await self._shown(table, token) if table.finished else table

    async def _joined(self, token: str, table: Table) -> Json:
        (seat,) = table.seats_of(digest(token))
        return with_field({"token": token, "seat": seat}, "table", self.encode(await self._answered(table, token)))
