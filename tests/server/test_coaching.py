"""The coach's processes are suspended to hold work in the queue, so that nothing here depends on speed."""

import asyncio
import contextlib
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

import psutil
import pytest

from omba import Position
from omba.app.coach.service import Coaching
from omba.server.coach_pool import CoachPool
from omba.server.settings import Settings
from tests.support.games import played, shuffling
from tests.support.playing import HERE, MASTER, Visitor, refusal
from tests.support.processes import has_ended, running
from tests.support.serving import wait_until

SERVE = ("serve", "--port", "0")
HINT = {"position": str(Position.start()), "roll": 3}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /proc")


def has_numba(process):
    return any("numba" in mapped.path for mapped in process.memory_maps())


def coach_of(server, http):
    assert http.post("/api/page/hint", json=HINT, timeout=120).status_code == 200
    [child] = psutil.Process(server.pid).children()
    return child


@contextlib.contextmanager
def suspended(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def review(http, text):
    return http.stream("POST", "/api/page/review", json={"record": text}, timeout=120)


def is_admitted(http):
    return http.post("/api/page/record", content="2:@b2").status_code == 200


def test_reviews_take_turns_and_a_question_goes_ahead_of_them():
    async def scene():
        order = []

        async def follow(name, findings):
            async for _ in findings:
                order.append(name)  # noqa: PERF401

        with contextlib.closing(CoachPool(Settings())) as coach:
            reviews = [await Coaching(coach).review({"record": shuffling(3)}) for _ in range(3)]
            following = asyncio.gather(*map(follow, "abc", reviews))
            while not order:  # noqa: ASYNC110
                await asyncio.sleep(0)
            asked_at = len(order)
            await coach.ask(partial(abs, -1))
            overtaken_by = len(order) - asked_at
            await following
        return order, overtaken_by

    order, overtaken_by = asyncio.run(scene())
    assert order[:6] == list("abcabc")
    assert overtaken_by <= 1


def test_work_queues_within_a_bound_while_bots_play_on_and_the_server_loads_no_numba():
    with running(*SERVE, OMBA_ANALYSIS_QUEUE="3") as (server, http), contextlib.ExitStack() as stack:
        coach = coach_of(server, http)
        assert coach.nice() > os.nice(0)
        pool = stack.enter_context(ThreadPoolExecutor(4))
        with suspended(coach):
            waiting = [stack.enter_context(review(http, shuffling(2))) for _ in range(3)]
            assert refusal(http.post("/api/page/review", json={"record": "2:@b2"})) == (503, "busy")
            hints = as_completed([pool.submit(http.post, "/api/page/hint", json=HINT, timeout=120) for _ in range(4)])
            assert refusal(next(hints).result()) == (503, "busy")
            host = Visitor.host(http, MASTER, HERE)
            wait_until(lambda: host.look()["turns"], seconds=120)
        assert [hint.result().status_code for hint in hints] == [200] * 3
        assert [len(list(answer.iter_lines())) for answer in waiting] == [3] * 3
        assert (has_numba(psutil.Process(server.pid)), has_numba(coach)) == (False, True)
        children = psutil.Process(server.pid).children()
        server.kill()
        wait_until(lambda: all(map(has_ended, children)))


@pytest.mark.slow
def test_a_review_whose_reader_has_gone_gives_up_its_place_and_one_outlives_its_engine():
    with running(*SERVE, OMBA_ANALYSIS_QUEUE="1") as (server, http):
        coach = coach_of(server, http)
        coach.suspend()
        try:
            with review(http, str(played(*["casual"] * 4))):
                assert not is_admitted(http)
            wait_until(lambda: is_admitted(http))
            with review(http, shuffling(2)) as answer:
                coach.kill()
                parts = list(map(json.loads, answer.iter_lines()))
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                coach.kill()
        assert [(bool(part["turn"]), part["problem"]) for part in parts] == [(True, None), (True, None), (False, None)]


def test_an_engine_that_keeps_dying_ends_the_review_with_a_problem():
    with running(*SERVE) as (server, http), ThreadPoolExecutor(1) as pool:
        assert is_admitted(http)
        [reader] = psutil.Process(server.pid).children()
        answer = pool.submit(http.post, "/api/page/review", json={"record": "2:@b2"})
        while not answer.done():
            for child in set(psutil.Process(server.pid).children()) - {reader}:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
        assert json.loads(answer.result().text)["problem"]["code"] == "busy"


def test_the_coach_starts_once_someone_opens_the_page():
    with running(*SERVE, OMBA_WARM_UP="true") as (server, http):
        children = psutil.Process(server.pid).children
        assert len(wait_until(children)) == 1
        wait_until(lambda: not http.get("/api/page/about").json()["warming_up"], seconds=120)
        wait_until(lambda: len(children()) == 2)
