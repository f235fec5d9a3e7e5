"""When an answer comes late, each control stays in its place, and the player stays on their screen."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import answer_read, until
from tests.browser.matches import PIP, sit
from tests.browser.player import slow
from tests.browser.test_matches import ON_THE_BRINK, trap
from tests.support.playing import HERE, OPEN, Visitor

LATE = re.compile("/api/page/(progress|stars|analysis|invite)")
NOTE_PLACES = """(within) => {
    const place = (it) => ["x", "y"].map((axis) => it.getBoundingClientRect()[axis]);
    const shown = (it) => it.checkVisibility({ visibilityProperty: true });
    const controls = [...document.querySelectorAll(`${within} :is(a, button, input, select)`)].filter(shown);
    const before = controls.map(place);
    const hasMoved = (it, at) => !shown(it) || place(it).some((now, axis) => Math.abs(now - before[at][axis]) > 1);
    window.moved = () => controls.filter(hasMoved).map((it) => it.outerHTML);
}"""
HOLD_STORAGE = """async () => {
    const [{ name }] = await indexedDB.databases();
    const { result: database } = await new Promise((done) => {
        indexedDB.open(name).onsuccess = ({ target }) => done(target);
    });
    const stores = [...database.objectStoreNames];
    const store = database.transaction(stores, "readwrite").objectStore(stores[0]);
    const keepBusy = () => window.released || (store.count().onsuccess = keepBusy);
    keepBusy();
}"""


@contextlib.contextmanager
def answered_late(player, selector, within="main"):
    """Holds answers back during the block. They then bring what the selector finds, and must move no control."""
    page, held = player.page, []
    page.route(LATE, lambda route: route.continue_() if held is None else held.append(route))
    yield
    expect(page.locator(selector)).to_have_count(0)
    page.evaluate(NOTE_PLACES, within)
    page.evaluate("window.released = true")
    waiting, held = held, None
    for route in waiting:
        route.continue_()
    page.locator(selector).first.wait_for()
    assert page.evaluate("moved()") == []


@pytest.mark.parametrize(("width", "height"), [(360, 480), slow(640, 320), slow(1280, 800)])
def test_no_control_moves_when_an_answer_comes(browse, start_server, die, width, height):
    server = start_server(public_url="http://omba.test/")
    player = browse(server.url, phone=True, viewport={"width": width, "height": height})
    with answered_late(player, ".best-move"):
        trap(player.sit(HERE, PIP, start=ON_THE_BRINK, match=1), die)
        player.press("See the result")
        player.control("Review").wait_for()
    with answered_late(player, ".qr img"):
        player.sit(HERE, OPEN)
    with answered_late(player, ".ranking :text('%') >> visible=true"):
        player.visit("/analyse")
        player.control("Set up a position").wait_for()
    with answered_late(player, ":text('Too few decisions')", within=".saving"):
        player.visit("/progress")
        expect(player.page.locator(".saving")).to_be_attached()
        expect(player.page.locator(".saving")).not_to_be_in_viewport()
        player.control("Save everything").scroll_into_view_if_needed()
    player.in_simple_view()
    player.visit("/games")
    with answered_late(player, ".next-star"):
        player.visit("/progress")
        player.control("Save everything").wait_for()
    player.page.evaluate("window.released = false")
    player.page.evaluate(HOLD_STORAGE)
    with answered_late(player, ".history li"):
        player.press("All your games")
        player.page.locator(".history-filters").wait_for()


def begin_a_game(player, _http):
    player.visit("/rivals/otto")
    player.press("Play Otto")


def begin_the_next_game(player, http):
    ana = Visitor.host(http, HERE, OPEN, match=3)
    sit(player, ana.invite("Ben"))
    ana.act("resign")
    player.press("Next game")
    expect(player.page.locator("h1")).to_contain_text("2")


def begin_an_event(player, _http):
    player.visit("/event")
    player.press("Get the code")


def open_a_record(player, _http):
    player.visit("/open")
    player.page.get_by_label("Or paste it here").fill("3:@a2 2:@b2")
    player.press("Review")


@pytest.mark.parametrize(
    ("ask", "path"),
    [
        (begin_the_next_game, "tables/*/rematch"),
        slow(begin_a_game, "tables"),
        slow(begin_an_event, "events"),
        slow(open_a_record, "page/record"),
    ],
)
def test_a_player_who_has_gone_back_stays_there_when_the_answer_comes(phone, http, ask, path):
    page, held = phone.page, []
    page.route(f"**/api/{path}", lambda route: held.append((route, route.fetch())))
    ask(phone, http)
    until(phone, lambda: held)
    page.go_back()
    page.locator(".challenge").wait_for()
    home = page.url
    [(route, answer)] = held
    with answer_read(phone, route.request.url):
        route.fulfill(response=answer)
    assert page.url == home
