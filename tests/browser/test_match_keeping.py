"""A match survives a killed browser, failing storage and another Omba on its host."""

import os
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.indexed_db import rows, shown_game, until
from tests.browser.matches import (
    begin,
    card,
    play_a_turn,
    saved,
    sit,
    take_file,
)
from tests.browser.player import PHONE, Player, catalogue
from tests.browser.test_players import add, chip
from tests.browser.visitor import LONG, NO_SERVICE_WORKER, with_python
from tests.support.playing import HERE, Visitor

WORDS = catalogue("en")
FAILING_STORAGE = """
window.failed = [];
for (const [owner, name] of [[IDBDatabase.prototype, "transaction"], [IDBFactory.prototype, "open"]]) {
    const works = owner[name];
    owner[name] = function (...values) {
        if (!window.failing) return works.apply(this, values);
        failed.push(name);
        throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
    };
}"""


@pytest.mark.slow
def test_a_killed_browser_keeps_a_new_players_seat_and_event(chromium, club, tmp_path):
    def launch():
        context = chromium.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium-headless-shell") or CHROMIUM,
            args=QUIET,
            locale="en-GB",
            viewport=PHONE,
            reduced_motion="reduce",
        )
        context.pages[0].goto(club.url)
        return Player(context.pages[0], club.url, touch=False)

    child = launch()
    processes = child.page.context.browser.new_browser_cdp_session()
    add(child, "Ben")
    child.visit("/event")
    child.page.get_by_label("Name of the event").fill("Tuesday club")
    child.press("Get the code")
    child.page.locator(".code").wait_for()
    child.visit("/")
    play_a_turn(begin(with_python(child)))
    (row,) = rows(child)
    with child.page.context.expect_event("close"):
        # The storage service must not outlive the browser, or it would write what it still holds.
        for process in processes.send("SystemInfo.getProcessInfo")["processInfo"][::-1]:
            os.kill(process["id"], signal.SIGKILL)

    child = launch()
    with child.page.context:
        expect(chip(child)).to_contain_text("Ben")
        child.press(card(child))
        expect(child.main).to_have_text("Roll", timeout=LONG)
        assert rows(child) == [row]
        child.visit("/")
        child.press(child.page.get_by_role("link", name="Tuesday club"))
        expect(child.page.locator(".code")).to_be_visible()
        expect(child.control(WORDS["event.join"])).to_have_count(0)


@pytest.mark.slow
def test_storage_that_fails_for_a_while_loses_no_game(browse, club):
    child = begin(with_python(browse(club.url, phone=True, script=NO_SERVICE_WORKER + FAILING_STORAGE)))
    child.page.evaluate("window.failing = true")
    child.press("Omba")
    expect(card(child)).to_be_visible()
    child.page.wait_for_function("() => failed.filter((name) => name === 'open').length > 5")
    child.page.evaluate("window.failing = false")
    other = take_file(browse(club.url, script=NO_SERVICE_WORKER), saved(child))
    expect(card(other)).to_contain_text("Your turn")
    child.visit("/")
    child.press(card(child))
    play_a_turn(child)


@pytest.mark.slow
def test_a_site_and_a_server_on_one_host_judge_only_their_own_games(browse, server, http, site):
    child = browse(server.url, service_workers="block")
    sit(child, Visitor.host(http, HERE, {**HERE, "name": "Ben"}))
    until(child, lambda: shown_game(child).get("summary"))  # The site can't ask the server who plays.
    child.page.context.route(
        "**/play/**", lambda route: route.fulfill(path=site / (route.request.url.split("/play/")[1] or "index.html"))
    )
    child.page.goto(f"{server.url}/play/")
    expect(card(child)).to_contain_text(f"Goes on at 127.0.0.1:{server.port}")
    begin(child)
    for address in (f"{server.url}/", f"{server.url}/play/"):
        child.page.goto(address)
        expect(card(child)).to_have_count(2)
    child.press(card(child).filter(has_text="Pip"))
    expect(child.main).to_have_text("Roll", timeout=LONG)
    child.press("Omba")
    child.press(card(child).filter(has_text="Ben"))
    expect(child.page).to_have_url(re.compile(rf"{server.port}/#/table/\w+$"))
    child.roll()
    child.errors[:] = [error for error in child.errors if "blocked by Playwright" not in error]
