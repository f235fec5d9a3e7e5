"""Someone at the built site, who has no server to ask."""

from playwright.sync_api import expect

from omba import Record
from tests.support import by_sight

LONG = 60_000
"""Milliseconds for what needs Python to start or to think."""
NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker;"
"""The site is not downloaded for later."""
NO_PYTHON = """window.Worker = class extends EventTarget {
    postMessage({ id, path }) {
        const data = { id, type: "RAW", value: "ready" };
        if (path?.[0] === "start") this.dispatchEvent(new MessageEvent("message", { data }));
    }
    terminate() {}
};"""
"""A worker that has started at once and answers nothing, for a test in which the site plays no game."""


class Tab:
    """A Playwright page with a driver's manners."""

    def __init__(self, page):
        self._page, self.click = page, page.mouse.click

    def wait_for(self, function, argument=None):
        return self._page.wait_for_function(function, arg=argument, timeout=LONG).json_value()


RIVAL_AT = {"beginner": "pip", "casual": "bruno", "strong": "inka", "master": "mora"}


def sees(player, text):
    """In the main part: the log for screen readers still holds what earlier screens said."""
    expect(player.page.get_by_role("main").get_by_text(text).first).to_be_visible(timeout=LONG)


def with_python(player):
    """Waits on the first screen until a new game would be played in the browser."""
    player.page.locator(".offline").wait_for()
    player.page.evaluate("ombaHost.about()")
    if player.page.evaluate("'serviceWorker' in navigator"):
        sees(player, by_sight.READY)
    return player


def set_up(player, *levels, cubes=3, options=()):
    """Start a game against bots of those levels, from the first screen."""
    page = player.page
    player.go("Change")
    player.press(page.get_by_role("group", name="Players").get_by_label(str(len(levels) + 1)))
    for index, level in enumerate(levels):
        page.get_by_label(": rival").nth(index).select_option(RIVAL_AT[level], timeout=LONG)
    player.press(page.get_by_label("One game"))
    page.locator("details").evaluate("(it) => { it.open = true }")
    player.press(page.get_by_role("group", name="Cubes each").get_by_label(str(cubes), exact=True))
    for option in ("Second chances", "Any entrance", "Use a real die"):
        page.get_by_label(option).set_checked(option in options)
    player.press("Start the game")
    page.locator(".seats").wait_for(timeout=LONG)


def saved_file(player):
    player.press("Menu")
    with player.page.expect_download() as download:
        player.press(player.page.get_by_role("dialog").get_by_role("button", name="Save record"))
    player.page.keyboard.press("Escape")
    return download.value.path()


def play_out(player):
    """Play to the end, and give the record that the page saves, as the native rules read it."""
    by_sight.play_out(Tab(player.page))
    record = Record.parse(saved_file(player).read_bytes())
    assert record.winner
    return record
