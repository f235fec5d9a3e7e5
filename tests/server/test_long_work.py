"""Long work keeps its connection alive, stops when its reader goes, and holds up no quick work."""

import asyncio
import contextlib
import io
import json
import threading
import zipfile
from types import SimpleNamespace

import pytest

from omba import Position
from omba.app.events import exports
from omba.server.api import long_work
from omba.server.bot_pool import BotPool
from omba.server.coach_pool import CoachPool
from omba.server.hosting import runner
from omba.storage.database import database_url, open_database
from omba.storage.events import SqlEvents
from omba.storage.store import SqlStore
from omba.tables.refusals import Code, RefusalError
from tests.support.events import Club
from tests.support.playing import client
from tests.support.serving import serve, wait_until

HINT = {"position": str(Position.start()), "roll": 3}
BEATING = {"Omba-Heartbeat": "1"}


@pytest.fixture
def coach(monkeypatch):
    """A coach that works until it is released, and then refuses as busy."""
    coach = SimpleNamespace(released=threading.Event(), working=set())

    async def work(_pool, call):
        coach.working.add(call)
        try:
            while not coach.released.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        finally:
            coach.working.remove(call)
        raise RefusalError(Code.BUSY, "Released.")

    monkeypatch.setattr(CoachPool, "ask", work)
    monkeypatch.setattr(CoachPool, "review", work)
    monkeypatch.setattr(long_work, "HEARTBEAT_SECONDS", 0.01)
    return coach


def test_heartbeats_come_until_the_answer_which_keeps_its_status(tmp_path, coach):
    with serve(tmp_path, warm_up=False) as server, client(server.url) as http:
        with http.stream("POST", "/api/page/hint", json=HINT, headers=BEATING) as answer:
            lines = answer.iter_lines()
            assert [next(lines) for _ in range(3)] == [""] * 3
            coach.released.set()
            late = "".join(lines)
        assert "Omba-Heartbeat" in answer.headers
        assert (late[:3], json.loads(late[3:])["code"]) == ("503", "busy")
        assert http.post("/api/page/hint", json=HINT).status_code == 503


def test_work_stops_when_its_reader_goes(tmp_path, coach):
    with serve(tmp_path, warm_up=False) as server, client(server.url) as http:
        with http.stream("POST", "/api/page/hint", json=HINT, headers=BEATING):
            wait_until(lambda: coach.working)
        wait_until(lambda: not coach.working)


def test_stopping_with_work_queued_logs_nothing(tmp_path, coach, monkeypatch, caplog):
    monkeypatch.setattr(runner, "STOPPING_SECONDS", 0.05)
    with contextlib.ExitStack() as readers, serve(tmp_path, warm_up=False) as server:
        http = readers.enter_context(client(server.url))
        readers.enter_context(http.stream("POST", "/api/page/review", json={"record": "2:@b2"}))
        readers.enter_context(http.stream("POST", "/api/page/hint", json=HINT, headers=BEATING))
        wait_until(lambda: len(coach.working) == 2)
    assert (coach.working, caplog.text) == (set(), "")


def test_a_zip_of_records_reads_each_game_only_when_its_reader_wants_it(server, http):
    club, loaded = Club.of(http, 6), []
    tables = [pairing["games"][0]["table"] for pairing in club.begin(1)]

    class WatchedStore(SqlStore):
        async def load(self, table_id, known=None):
            loaded.append(table_id)
            return await super().load(table_id, known)

    async def scene():
        with contextlib.closing(WatchedStore(open_database(database_url(server.database)))) as store:
            parts = exports.records(await SqlEvents(store).load(club.event["id"]), store)
            first = await anext(parts)
            assert loaded == tables[:1]
            return first + b"".join([part async for part in parts])

    with zipfile.ZipFile(io.BytesIO(asyncio.run(scene()))) as archive:
        records = [archive.read(name).decode() for name in archive.namelist()]
    assert records == [http.get(f"/api/tables/{table}/record").text for table in tables]


def test_a_duels_master_goes_ahead_of_waiting_searches():
    async def scene():
        order = []

        async def choose(position):
            await bots.choose("master", position, 3)
            order.append(len(position.seats))

        with contextlib.closing(BotPool(1)) as bots:
            await asyncio.gather(*map(choose, [Position.start(players=3)] * 4 + [Position.start()]))
        return order

    assert asyncio.run(scene()) == [3, 2, 3, 3, 3]
