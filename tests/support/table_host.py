"""Omba's tables for the page's own tests: a line of JSON in, and one out. The caller keeps the rows."""

import asyncio
import json
import random
import sys

from omba import Turn
from omba.app import table_export
from omba.app.play import Play
from omba.browser.calls import calls_to
from omba.browser.store import BrowserStore
from omba.tables import service
from omba.tables.actions import Move, Roll
from omba.tables.presence import Presence
from omba.tables.tokens import ID_ALPHABET, ID_LENGTH


class Rows(dict):
    async def read(self, table_id):
        return json.dumps(self.get(table_id))

    async def write(self, expected, text):
        rows = json.loads(text)
        if self.get(rows[0]["id"], {"version": 0})["version"] != expected:
            return "stale"
        self.update({row["id"]: row for row in rows})
        return "stored"


class Host(Play):
    def __init__(self, rows, seed):
        self.rows = rows
        self.random = random.Random(seed)
        service.new_id = lambda: "".join(self.random.choices(ID_ALPHABET, k=ID_LENGTH))
        super().__init__(service.Tables(BrowserStore(rows), self.random.choice), Presence())

    async def export_rows(self, body):
        return await table_export.rows(self.tables, body)

    async def give_up(self, body):
        async def delete(tables):
            return all(self.rows.pop(table.id) for table in tables)

        await table_export.give_up(self.tables, delete, body)

    async def play_turns(self, table_id, token, count):
        """People and bots alike move at random."""
        for _ in range(count):
            table = await self.tables.get(table_id)
            if table.due_bot:
                roll = self.random.choice(table.position.rolls())
                await self.tables.play_for_bot(
                    table, Turn(roll, self.random.choice(table.position.moves(roll) or [None]))
                )
                continue
            if not table.finished and not table.roll:
                table = await self.tables.act(table_id, token, table.version, Roll())
            if table.roll:
                await self.tables.act(
                    table_id, token, table.version, Move(self.random.choice(table.position.moves(table.roll)))
                )


async def main():
    for line in sys.stdin:
        request = json.loads(line)
        rows = Rows(request["rows"])
        answer = await calls_to(Host(rows, request["seed"]))(request["name"], json.dumps(request["values"]))
        print(json.dumps({**json.loads(answer), "rows": rows}), flush=True)


asyncio.run(main())
