"""A failure is said in one way, and can be tried again."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from omba.coach.puzzles import puzzle
from tests.browser.indexed_db import until
from tests.browser.player import catalogue, paused
from tests.browser.test_learning import BLUNDER, play
from tests.support.playing import HERE, OPEN

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })"


def block_sockets(player):
    """Actions then go by HTTP, where they can be cut or held."""
    player.page.route_web_socket("**/live", lambda socket: socket.close())
    player.page.reload()


@contextlib.contextmanager
def cut(player, requests="**/api/**", retry="Try again"):
    """What is done within must be said to have failed. Then the network is back, and it is tried again."""
    player.page.route(requests, lambda route: route.abort())
    yield
    failure = player.page.locator(".failures.failed:visible")
    failure.wait_for()
    with paused(player.page.clock):  # Or the page would try again by itself.
        expect(failure.get_by_role("alert")).to_be_in_viewport()
        player.page.unroute(requests)
        player.press_twice(failure.get_by_role("button", name=retry), lambda: player.page.clock.run_for(180))
        expect(failure).to_have_count(0, timeout=90_000)


@pytest.mark.slow
def test_every_screen_about_a_table_bears_a_double_tap_and_a_cut_network(browse, server, die):
    phone = browse(server.url, phone=True, clock=True)
    block_sockets(phone)
    made = []
    phone.page.on("response", lambda it: it.url.endswith("/api/tables") and made.append(it))
    with cut(phone):
        phone.press_twice("Play Pip")
        expect(phone.page.get_by_role("alert")).to_contain_text("Check the connection")
        phone.assert_accessible()
    expect(phone.main).to_have_text("Roll")

    phone.press_twice("Rules")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("How to play")
    phone.press_twice("Omba")
    phone.press_twice("Progress")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Your progress")
    phone.press_twice("Omba")
    phone.go("On this device", twice=True)
    with cut(phone):
        phone.press_twice("Start the game")
    expect(phone.main).to_have_text("Roll")
    assert len(made) == 2

    die.load(3)
    with cut(phone, "**/actions"):
        phone.press_twice("Roll")
    expect(phone.prompt).to_contain_text("South rolled 3")
    phone.press_twice("Menu")
    with cut(phone, "**/record"):
        phone.press_twice("Save record")
    phone.press_twice("Resign: North")
    phone.press_twice("Resign")
    first = phone.table_id
    with cut(phone, "**/rematch"):
        phone.press_twice("Rematch")
    expect(phone.main).to_have_text("Roll")
    assert (phone.table_id != first, die.rolls) == (True, 1)

    with cut(phone, "**/page/invite"):
        phone.sit(HERE, OPEN, OPEN)
    guest = browse(f"{server.url}/#/join", clock=True)
    guest.page.get_by_role("textbox").fill(phone.table_id)
    with cut(guest):
        guest.press_twice("Continue")
    with cut(guest, "**/seats"):
        guest.press_twice("Take a seat")
    expect(guest.page.get_by_role("heading", level=1)).to_have_text("You have a seat")
    assert [seat["kind"] for seat in guest.table()["seats"]] == ["here", "guest", "open"]


@pytest.mark.slow
def test_every_screen_for_learning_bears_a_double_tap_and_a_cut_network(browse, server):
    desk = browse(server.url, clock=True)
    desk.page.route("**/api/**", lambda route: route.abort())
    desk.go("Learn in 2 minutes", twice=True)
    desk.press_twice("Roll")
    expect(desk.spot("reserve")).to_have_accessible_name(re.compile("Can move|Chosen"))
    desk.page.unroute("**/api/**")

    with cut(desk):
        desk.visit("/puzzles/easy/7")
    expect(desk.main).to_contain_text("Choose")
    play(desk, puzzle("easy", 7).analysis.moves[-1].move)
    desk.press_twice("Show me")
    expect(desk.prompt).to_contain_text("Best:")

    desk.press_twice("Analyse")
    expect(desk.page.locator(".ranking button").first).to_be_visible()
    with cut(desk):
        desk.press_twice(desk.page.locator(".ranking button").first)
        expect(desk.page.locator(".outlook")).to_have_count(0)
    desk.press_twice("Set up a position")
    desk.page.get_by_label("Remove").check()
    expect(desk.page.get_by_text("Tap a square to remove its top cube")).to_be_visible()
    with cut(desk):
        desk.press_twice("Clear")

    desk.visit("/open")
    desk.page.get_by_label("Or paste it here").fill(BLUNDER)
    with cut(desk, "**/page/record"):
        desk.press_twice("Review")
    expect(desk.prompt).to_contain_text("There was a better move", timeout=60_000)
    with cut(desk, "**/page/review"):
        desk.page.reload()
    expect(desk.prompt).to_contain_text("There was a better move", timeout=60_000)
    desk.press_twice("Show me")
    expect(desk.prompt).to_contain_text("Best: Enter to b3")
    best, worst = desk.page.locator(".board svg").first.inner_html(), desk.page.locator(".ranking button").last
    worst.dispatch_event("pointerenter")
    assert desk.page.locator(".board svg").first.inner_html() == best
    worst.hover()
    assert desk.page.locator(".board svg").first.inner_html() != best


def test_a_language_that_fails_to_load_is_said_and_tried_again(browse, server):
    player, italian = browse(server.url, locale="it", clock=True), catalogue("it")
    with cut(player, "**/assets/it-*", "Riprova"):
        player.page.reload()
    choice = player.page.get_by_role("combobox")
    with cut(player, "**/assets/de-*", "Riprova"):
        choice.select_option("de")
        expect(player.page.get_by_role("alert")).to_contain_text("lingua")
        expect(choice).to_have_value("it")
        expect(player.control(italian["home.rivals"])).to_be_visible()
    expect(player.control(catalogue("de")["home.rivals"])).to_be_visible()
    expect(choice).to_have_value("de")


def test_an_old_browser_without_storage_plays_shows_a_hanging_move_and_asks_before_a_reload(browse, server):
    player = browse(server.url, script=f"delete AbortSignal.timeout; {NO_STORAGE}")
    block_sockets(player)
    player.go("Play the computer")
    held = []
    player.page.route("**/actions", lambda route: held.extend([route]), times=1)
    player.press("Roll")
    expect(player.page.locator(".failures")).to_have_text("Waiting for an answer…")
    until(player, lambda: held)
    held[0].continue_()
    expect(player.main).to_contain_text("Choose")
    expect(player.page.locator(".failures")).to_have_count(0)

    asked = []
    player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    player.page.evaluate("location.reload()")
    expect(player.main).to_contain_text("Choose")
    assert asked == ["beforeunload"]
