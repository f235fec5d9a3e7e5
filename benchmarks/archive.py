"""How the screens open as kept games pile up, in Chromium. After `make page`: python -m benchmarks.archive

Two browsers hold copies of 20 real reviewed games, five to a day. Each figure is the median of 9 loads from a server,
from the start until the screen has its games or its chart.
"""

import json
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.indexed_db import results, until
from tests.browser.player import Player
from tests.browser.test_saving import choose, save, unzipped, zipped
from tests.support.dice import LoadedDie
from tests.support.playing import BOT, HERE, Visitor, client
from tests.support.serving import serve

SIZES = (500, 5000)
PLAYED = 20
A_DAY = 5
OPENINGS = 9
SCREENS = {"The first screen": ("/", ".game-card strong"), "Progress": ("/progress", ".trend, .own:not(.unknown)")}
SCREENS["The list"] = ("/games", ".history li")

WATCH = """new MutationObserver(() => {
    if (sessionStorage.awaited && document.querySelector(sessionStorage.awaited)) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def filled(browser, url, tables, size):
    """A browser that has fetched and reviewed the tables itself, and keeps copies of them up to that size."""
    page = browser.new_context(locale="en-GB", reduced_motion="reduce").new_page()
    page.add_init_script(WATCH)
    page.goto(url)
    page.evaluate("(tables) => { localStorage['omba.v1.games'] = JSON.stringify(tables) }", tables)
    page.reload()
    player = Player(page, url, touch=False)
    until(player, lambda: sum("assessment" in result for result in results(player)) == PLAYED)
    player.visit("/progress")
    index = json.loads(unzipped(save(player))["omba.json"])
    (saved,) = index["players"]
    games = [game for match in saved["matches"] for game in match["games"]]
    saved["matches"] = [copied(games[at % PLAYED], at) for at in range(size - PLAYED)]
    choose(player, zipped({"omba.json": json.dumps(index)}))
    expect(page.locator(".saving")).to_contain_text("Restored 1 player", timeout=600_000)
    assert len(results(player)) == size
    return page


def copied(game, at):
    """A match of one game, further in the past the higher its number."""
    when = datetime.now(UTC) - timedelta(days=(at + 1) / A_DAY)
    result = game["result"] | {"day": when.date().isoformat()}
    return {
        "games": [game | {"id": f"copy{at}", "date": int(when.timestamp() * 1000), "result": result}],
        "setAside": [],
    }


def opening(page, route, sign):
    """Milliseconds from the start of loading the page until the sign is on it."""
    page.evaluate("([route, sign]) => { location.hash = route; sessionStorage.awaited = sign }", [route, sign])
    page.reload()
    return page.wait_for_function("() => window.shownAt").json_value()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder), die=LoadedDie()) as server,
        client(server.url) as http,
        sync_playwright() as playwright,
    ):
        hosts = [Visitor.host(http, HERE, BOT) for _ in range(PLAYED)]
        tables = [{"id": it.play_out()["id"], "token": it.token, "seen": 0, "finished": True} for it in hosts]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        pages = [filled(browser, server.url, tables, size) for size in SIZES]
        for name, screen in SCREENS.items():
            # In turn, so that a busy moment falls on both.
            times = [[opening(page, *screen) for page in pages] for _ in range(OPENINGS)]
            few, many = map(median, zip(*times, strict=True))
            print(f"{name}: {few:.0f} ms with {SIZES[0]} games, {many:.0f} ms with {SIZES[1]}: {many / few:.2f} times")


if __name__ == "__main__":
    main()
