"""Games in the browser lose and double nothing."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import WATCH, another_tab, first_move, rows, shown_turns
from tests.browser.player import catalogue
from tests.browser.visitor import NO_SERVICE_WORKER
from tests.support.static_host import StaticHost

WORDS = catalogue("en")
KILL_WHEN_THE_BOT_IS_DUE = """() => {
    window.onWrite = (row) => { if (row.turns) { window.onWrite = null; workers.play.terminate() } };
}"""


@pytest.fixture
def begin(browse, site):
    """Starts a game against the computer."""

    def begin(script="", **options):
        child = browse(f"{host.url}/", script=f"{WATCH}{NO_SERVICE_WORKER}{script}", **options)
        child.go("Play the computer")
        expect(child.main).to_have_text("Roll", timeout=90_000)
        return child

    with StaticHost({"/": site}) as host:
        yield begin


def assert_one_history(*tabs):
    """Each version was written once, and none took back a turn."""
    writes = sorted((row for tab in tabs for row in tab.page.evaluate("writes")), key=lambda row: row["version"])
    assert [row["version"] for row in writes] == list(range(1, len(writes) + 1))
    assert all(later["turns"].startswith(row["turns"]) for row, later in itertools.pairwise(writes))


@pytest.mark.slow
def test_storage_is_asked_to_stay_and_nothing_is_shown_before_it_is_on_disk(begin):
    child = begin("navigator.storage.persist = async () => { window.asked = true }", phone=True)
    assert child.page.evaluate("window.asked")
    before = rows(child)
    child.page.evaluate(
        """() => {
            window.put = IDBObjectStore.prototype.put;
            // As a full disk does: the request is taken, and its transaction fails.
            IDBObjectStore.prototype.put = function (row) {
                const request = window.put.call(this, row);
                request.addEventListener("success", () => this.transaction.abort());
                return request;
            };
        }"""
    )
    child.press("Roll")
    expect(child.page.get_by_text(WORDS["problem.no_room"])).to_be_visible()
    child.assert_accessible()
    assert rows(child) == before
    child.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    child.roll()

    child.page.clock.install()
    # The move's transaction takes the row, and stays open until it is released.
    child.page.evaluate(
        """() => {
            IDBObjectStore.prototype.put = function (row) {
                const hold = () => { if (!window.released) window.held = this.count().onsuccess = hold };
                if (this.name === "tables") hold();
                return window.put.call(this, row);
            };
        }"""
    )
    first_move(child)
    child.page.wait_for_function("() => Boolean(window.held)")
    child.page.clock.run_for(1500)
    assert shown_turns(child).count() == 0
    child.page.evaluate("window.released = true")
    expect(shown_turns(child)).to_have_count(2)
    assert len(rows(child)[0]["turns"].split()) == 2


@pytest.mark.slow
def test_a_closed_tab_keeps_its_roll_and_leaves_the_bot_s_turn_to_the_next(begin):
    first = begin()
    first.roll()
    (rolled,) = rows(first)
    second, third = another_tab(first), another_tab(first)
    first.page.close()

    second.visit(f"/table/{rolled['id']}")
    second.page.evaluate(KILL_WHEN_THE_BOT_IS_DUE)
    second.page.wait_for_function("() => workers.play")
    second.page.evaluate("() => { window.Worker = class { postMessage() {} addEventListener() {} } }")
    first_move(second)
    second.page.wait_for_function("() => writes.length")
    (moved,) = rows(second)
    assert [turn[0] for turn in moved["turns"].split()] == [str(rolled["roll"])]
    second.page.close()

    third.visit("/")
    third.press(third.page.locator(".game-card"))
    expect(shown_turns(third)).to_have_count(2, timeout=90_000)
    (row,) = rows(third)
    assert (row["version"], row["turns"].split()[0]) == (moved["version"] + 1, moved["turns"])


@pytest.mark.slow
def test_two_tabs_that_roll_at_once_play_one_game(begin):
    one = begin()
    two = another_tab(one)
    two.visit(f"/table/{one.table_id}")
    expect(two.main).to_have_text("Roll", timeout=90_000)
    for tab in (one, two):
        tab.page.evaluate(
            """() => {
                window.signal = new BroadcastChannel("go");
                signal.onmessage = () => document.querySelector(".panel .main").click();
            }"""
        )
    one.page.evaluate("new BroadcastChannel('go').postMessage('')")
    expect(one.main).to_contain_text("Choose")
    first_move(two)
    for tab in (one, two):
        expect(shown_turns(tab)).to_have_count(2)
    assert shown_turns(one).all_text_contents() == shown_turns(two).all_text_contents()
    assert rows(one)[0]["version"] == 4
    assert_one_history(one, two)


@pytest.mark.slow
def test_where_storage_is_refused_the_player_is_warned_and_can_still_play(begin):
    child = begin("indexedDB.open = () => { throw new DOMException('No', 'SecurityError') }", phone=True)
    expect(child.page.get_by_text(WORDS["problem.storage"])).to_be_visible()
    child.press("Close")
    child.roll()
    first_move(child)
    expect(shown_turns(child)).to_have_count(2)


@pytest.mark.slow
def test_a_coach_that_hangs_holds_up_no_move_and_after_a_killed_worker_the_bot_moves_once(begin):
    child = begin()
    with child.page.expect_worker() as coach:
        child.visit("/puzzles")
    expect(child.main).to_contain_text("Choose", timeout=90_000)
    assert coach.value.evaluate("name") == "coach"
    coach.value.evaluate(
        """() => void setTimeout(() => {
            const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
            Atomics.wait(new Int32Array(memory.buffer), 0, 0);
        })"""
    )
    child.page.go_back()
    child.roll()
    child.press("Hint")
    child.page.evaluate(KILL_WHEN_THE_BOT_IS_DUE)
    first_move(child)
    expect(shown_turns(child)).to_have_count(2, timeout=90_000)
    expect(child.page.get_by_role("alert").filter(has_text="interrupted")).to_have_count(0)
    assert_one_history(child)
