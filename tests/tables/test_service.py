import asyncio
import contextlib
import time
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from omba.game import Move, Position, Seat
from omba.storage import store
from omba.tables import actions, bots, recent
from omba.tables.actions import Resign, Roll, Undo
from omba.tables.refusals import RefusalError
from omba.tables.seat_actions import Free, Return, StandIn
from omba.tables.service import Tables
from omba.tables.table import Dice, Kind, Player
from omba.tables.tokens import ID_ALPHABET
from tests.support.playing import ENDLESS, SHUFFLE
from tests.support.postgres import run_sql

pytestmark = pytest.mark.anyio
on_sqlite = pytest.mark.parametrize("location", ["SQLite"], indirect=True)

HERE, OPEN, BOT = Player(Kind.HERE, "Ana"), Player(Kind.OPEN), Player(Kind.BOT, level="casual")


@pytest.fixture
def process(engine, monkeypatch):
    """Makes services that share nothing but the database, as separate processes would."""
    monkeypatch.setattr(store, "LEASE", 0.05)
    monkeypatch.setattr(bots, "POLL_SECONDS", 0.01)
    with contextlib.ExitStack() as stack:
        yield lambda: Tables(stack.enter_context(contextlib.closing(store.SqlStore(engine))), min)


async def create(tables, *players, start=None):
    return await tables.create(Position.parse(start) if start else Position.start(len(players)), players, Dice.DRAWN)


async def first_move(level, position, roll):
    return next(iter(position.moves(roll)), None)


async def until(tables, table_id, condition):
    async with asyncio.timeout(20):
        while True:
            if condition(table := await tables.get(table_id)):
                return table
            await asyncio.sleep(0.01)


async def turns_end(runner):
    await asyncio.gather(*runner._playing.values())


async def test_another_process_reads_back_the_same_table(process):
    tables = process()
    token, table = await create(tables, HERE, OPEN, BOT)
    await tables.join(table.id, "Ben")
    for version, action in enumerate([Roll(), actions.Move(Move.parse("@b1")), Undo(), Resign(Seat.S)], start=2):
        table = await tables.act(table.id, token, version, action)
        assert await process().get(table.id.upper()) == table


async def test_an_action_is_one_statement(process, engine):
    tables, statements = process(), []
    token, table = await create(tables, HERE, HERE)
    sa.event.listen(engine, "before_cursor_execute", lambda _connection, _cursor, sql, *_: statements.append(sql))
    await tables.act(table.id, token, 1, Roll())
    assert ["UPDATE" in sql for sql in statements] == [True]


async def test_an_outdated_memory_neither_refuses_nor_accepts_wrongly(process):
    one, other = process(), process()
    token, table = await create(one, HERE, HERE)
    await other.act(table.id, token, 1, Roll())
    assert (await one.act(table.id, token, 2, actions.Move(Move.parse("@b1")))).version == 3
    with pytest.raises(RefusalError, match="at version 3"):
        await other.act(table.id, token, 2, actions.Move(Move.parse("@b1")))


async def test_rematches_at_once_in_several_processes_make_one_table(process, engine):
    token, table = await create(process(), HERE, HERE)
    await process().act(table.id, token, 1, Resign(Seat.S))
    following = await asyncio.gather(*(process().rematch(table.id, token) for _ in range(6)))
    assert len({table.id for table in following}) == 1
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM omba_tables").scalar() == 2


async def test_tokens_are_stored_hashed_and_ids_are_easy_to_type(process, engine):
    tables = process()
    host, table = await create(tables, HERE, OPEN)
    guest, _ = await tables.join(table.id, "Ben")
    with engine.connect() as connection:
        stored = str([tuple(row) for row in connection.exec_driver_sql("SELECT * FROM omba_tables")])
    assert [text in stored for text in (table.id, host, guest)] == [True, False, False]
    assert len(table.id) == 10
    assert set(table.id) <= set(ID_ALPHABET) - set("0o1il2z5s8b")


@on_sqlite
async def test_a_full_file_refuses_and_loses_nothing(process, engine):
    def cap_pages(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages}")

    async def fill_with_tables():
        while True:
            await create(tables, HERE, HERE)

    async def shuffle_on():
        nonlocal table
        while True:
            action = actions.Move(Move.parse(SHUFFLE[len(table.record.turns) % 4])) if table.roll else Roll()
            table = await tables.act(table.id, token, table.version, action)

    tables, pages = process(), 1
    token, table = await create(tables, HERE, HERE, start=ENDLESS)
    sa.event.listen(engine, "checkout", cap_pages)
    for growing in (fill_with_tables, shuffle_on):
        with pytest.raises(RefusalError, match="full"):
            await growing()
    assert await process().get(table.id) == table
    pages = 1000
    assert (await tables.act(table.id, token, table.version, Resign(Seat.S))).status == "finished"


@pytest.mark.parametrize("location", ["PostgreSQL"], indirect=True)
async def test_a_rematch_that_runs_out_of_room_halfway_leaves_nothing(process, location):
    tables = process()
    token, table = await create(tables, HERE, HERE)
    table = await tables.act(table.id, token, 1, Resign(Seat.S))
    run_sql(location, "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql")
    run_sql(location, "CREATE TRIGGER no_room AFTER INSERT ON omba_tables EXECUTE FUNCTION no_room()")
    with pytest.raises(RefusalError, match="full"):
        await tables.rematch(table.id, token)
    assert await process().get(table.id) == table
    run_sql(location, "DROP TRIGGER no_room ON omba_tables")
    assert (await tables.rematch(table.id, token)).game == 2


@pytest.mark.slow
async def test_a_locked_database_refuses_a_whole_queue_quickly_and_still_reads(process, engine):
    tables = process()
    token, table = await create(tables, HERE, HERE)
    with engine.connect() as other:
        other.exec_driver_sql("UPDATE omba_tables SET version = 99")
        rolls = asyncio.gather(*(tables.act(table.id, token, 1, Roll()) for _ in range(50)), return_exceptions=True)
        assert await tables.get(table.id) == table
        assert {refusal.code for refusal in await asyncio.wait_for(rolls, 20)} == {"busy"}
    assert (await tables.act(table.id, token, 1, Roll())).version == 2


async def test_a_lease_goes_to_one_process_and_runs_out(process):
    _, table = await create(process(), BOT, HERE)
    await create(process(), BOT, OPEN)
    await create(process(), HERE, BOT)
    later = time.time() + 60
    assert await process().store.claim_due(table.changed_at) == []
    claims = await asyncio.gather(*(process().store.claim_due(later) for _ in range(4)))
    assert sorted(claims) == [[], [], [], [table.id]]


async def test_rival_processes_finish_an_abandoned_table_and_play_no_turn_twice(process):
    async def outlasting_the_lease(level, position, roll):
        await asyncio.sleep(0.08)
        return await first_move(level, position, roll)

    _, table = await create(process(), BOT, BOT, start=".,.,./.,.,./.,.,. SN S 1")
    one, other, stored = process(), process(), []
    for tables in (one, other):
        tables.on_stored.append(lambda table: stored.append(table.version))
    async with (
        bots.BotRunner(one, outlasting_the_lease).running(),
        bots.BotRunner(other, outlasting_the_lease).running(),
    ):
        await until(one, table.id, lambda table: table.version > 6)
    assert len(stored) == len(set(stored))
    table = await process().get(table.id)
    assert len(table.record.turns) == table.version - 1


@on_sqlite
async def test_a_bot_whose_engine_fails_tries_again(process, caplog):
    failures = [OSError("the engine died")]

    async def failing_once(level, position, roll):
        if failures:
            raise failures.pop()
        return await first_move(level, position, roll)

    tables = process()
    async with bots.BotRunner(tables, failing_once).running():
        _, table = await create(tables, BOT, HERE)
        table = await until(tables, table.id, lambda table: table.version > 1)
    assert table.turns_text == "1:@b1"
    assert "the engine died" in caplog.text


@on_sqlite
async def test_a_takeback_while_a_bot_thinks_discards_its_turn(process):
    thinking, taken_back = asyncio.Event(), asyncio.Event()

    async def slow(level, position, roll):
        thinking.set()
        await taken_back.wait()
        return await first_move(level, position, roll)

    tables = process()
    async with (runner := bots.BotRunner(tables, slow)).running():
        token, table = await create(tables, HERE, BOT)
        await tables.act(table.id, token, 1, Roll())
        await tables.act(table.id, token, 2, actions.Move(Move.parse("@b1")))
        await thinking.wait()
        undone = await tables.act(table.id, token, 3, Undo())
        taken_back.set()
        await turns_end(runner)
    assert await process().get(table.id) == undone


@pytest.mark.parametrize("change", ["free", "reissue", "return"])
async def test_a_stand_in_that_is_thinking_gives_way_to_a_change_in_another_process(process, change):
    thinking, changed = asyncio.Event(), asyncio.Event()

    async def slow(level, position, roll):
        thinking.set()
        await changed.wait()
        return await first_move(level, position, roll)

    one, other = process(), process()
    other.patience = 0
    host, table = await create(one, OPEN, HERE)
    guest, _ = await one.join(table.id, "Ben")
    await one.act(table.id, guest, 2, Roll())
    await other.act(table.id, host, 3, StandIn(Seat.S))
    async with (runner := bots.BotRunner(one, slow)).running():
        await thinking.wait()
        if change == "reissue":
            await other.reissue(table.id, host, Seat.S)
        else:
            await other.act(table.id, *((host, 4, Free(Seat.S)) if change == "free" else (guest, 4, Return())))
        changed.set()
        await turns_end(runner)
    table = await process().get(table.id)
    assert (table.version, table.roll, table.turns_text, table.due_bot) == (5, 1, "", None)


async def test_a_bot_keeps_its_lease_however_long_it_waits(process, monkeypatch):
    now, renewed, warm = time.time(), asyncio.Queue(), asyncio.Event()
    monkeypatch.setattr(store, "LEASE", 100)
    monkeypatch.setattr(bots, "time", SimpleNamespace(time=lambda: now))
    one, other = process(), process()

    async def renew(table, at, renew=one.store.renew):
        is_held = await renew(table, at)
        renewed.put_nowait(at)
        return is_held

    async def warming_up(level, position, roll):
        await warm.wait()
        return await first_move(level, position, roll)

    monkeypatch.setattr(one.store, "renew", renew)
    async with asyncio.timeout(20), bots.BotRunner(one, warming_up).running():
        _, table = await create(one, BOT, HERE)
        for _ in range(4):
            now += 80
            while await renewed.get() < now:
                pass
            assert await other.store.claim_due(now + 80) == []
        warm.set()
        await until(other, table.id, lambda table: table.version > 1)


@on_sqlite
async def test_a_turn_that_is_no_longer_due_leaves_the_queue(process):
    asked, dropped = asyncio.Event(), asyncio.Event()

    async def queueing(level, position, roll):
        asked.set()
        try:
            await asyncio.Future()
        finally:
            dropped.set()

    tables = process()
    async with bots.BotRunner(tables, queueing).running():
        token, table = await create(tables, BOT, HERE)
        await asked.wait()
        await tables.act(table.id, token, 1, Resign(Seat.N))
        assert await asyncio.wait_for(dropped.wait(), 20)


@on_sqlite
async def test_a_game_that_outgrows_the_cache_still_ends_and_opens(process, monkeypatch):
    """A browser's cache is smaller than a finished game of 616 turns."""
    monkeypatch.setattr(recent, "_TURNS_KEPT", 20)
    tables = process()
    token, table = await create(tables, HERE, HERE)
    assert (await tables.act(table.id, token, table.version, Resign(Seat.S))).status == "finished"
    assert (await process().get(table.id)).record.winner is Seat.N
