import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from omba.engine.analysis import warm_up
from tests.browser.player import Player, new_browser
from tests.support.dice import LoadedDie
from tests.support.playing import client
from tests.support.serving import serve, shared_engines

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
"""None leaves it to Playwright's own."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    # Each window would otherwise start a process for an address bar that nobody sees, which doubles the work.
    (
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
        "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,HttpsUpgrades,MediaRouter,"
        "OptimizationHints,PaintHolding,Translate"
    ),
    "--disable-gpu",  # Imitating a graphics card costs more than drawing without one.
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1",
]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    on_path = shutil.which("chromium-headless-shell") or CHROMIUM  # The same browser, without the cost of its windows.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=on_path, args=QUIET)


@pytest.fixture(scope="package", autouse=True)
def _waits_only_for_functions():
    """The page's policy forbids evaluating an expression again, so one fails whenever it isn't true at once."""
    wait = Page.wait_for_function

    def checked(page, function, **options):
        assert re.match(r"(async )?\(.*?\) =>", function), f"Wait for a function: () => {function}"
        return wait(page, function, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Page, "wait_for_function", checked)
        yield


@pytest.fixture(scope="package", autouse=True)
def _warm_engines():
    """At its usual low priority, the coach would wait behind every other test on a busy machine."""
    with shared_engines(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("omba.server.coach_pool.warm_up_at_low_priority", warm_up)
        patch.setattr("omba.server.coach_pool.lower_priority", None)
        yield


@pytest.fixture(scope="package")
def background(_warm_engines):
    with ThreadPoolExecutor() as threads:
        yield threads


@pytest.fixture
def die():
    return LoadedDie()


@pytest.fixture
def start_server(tmp_path_factory, die, background):
    """A server starts in a moment, so each test has its own tables, rates and die. It stops during the next test."""
    servers = ExitStack()
    yield lambda **settings: servers.enter_context(serve(tmp_path_factory.mktemp("server"), die=die, **settings))
    background.submit(servers.close)


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def http(server):
    with client(server.url) as http:
        yield http


@pytest.fixture
def club(start_server, site):
    """A server that serves the site."""
    return start_server(site=site)


@pytest.fixture
def browse(chromium):
    """Opens a browser of its own for each call. Any error on any of their pages fails the test.

    Drawing motion is dear, so a test that is about it asks for `reduced_motion="no-preference"`.
    """
    players = []

    def browse(url, *, phone=False, **options):
        context = new_browser(chromium, phone=phone, **options)
        players.append(Player(context.new_page(), url, touch=phone))
        players[-1].page.goto(url)
        return players[-1]

    yield browse
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def desk(browse, server):
    return browse(server.url)


@pytest.fixture
def phone(browse, server):
    return browse(server.url, phone=True)
