"""Python's start on the site: when it happens, and what follows if it hangs, fails or kills the tab."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import journal, until
from tests.browser.matches import begin
from tests.browser.test_site_cache import CACHED
from tests.browser.visitor import NO_PYTHON, NO_SERVICE_WORKER, sees, with_python
from tests.support.by_sight import READY
from tests.support.serving import serve
from tests.support.static_host import StaticHost

MARKED = "() => localStorage['omba-starting']"
NOTE_THE_START = """{
    const set = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
        set.call(this, key, text);
        if (key === "omba-starting") window.atTheStart ??= { ...localStorage };
    };
}"""
NOT_STARTED = "Omba didn’t start in this browser"


@pytest.fixture
def folder(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("*.gz"))


def break_start(folder, body):
    """Replaces Pyodide's start, and returns what mends it. The file keeps its size, by which the page knows it."""
    (loader,) = folder.glob("assets/python-loader-*.js")
    whole = loader.read_bytes()
    loader.write_bytes(f"export async function loadPyodide() {{ {body} }}".encode().ljust(len(whole)))
    return lambda: loader.write_bytes(whole)


def test_a_start_that_hangs_is_ended_and_one_that_killed_the_tab_waits_to_be_asked_for(browse, folder):
    mend = break_start(folder, "await new Promise(() => {})")
    with StaticHost({"/": folder}) as host:
        child = browse("about:blank", phone=True, script=NO_SERVICE_WORKER)
        child.page.clock.install()
        child.page.goto(host.url)
        mark = child.page.wait_for_function(MARKED).json_value()
        child.page.clock.run_for(31_000)
        sees(child, NOT_STARTED)
        assert not child.page.evaluate(MARKED)

        # What a tab leaves behind when it dies in mid-start.
        child.page.evaluate("(mark) => { localStorage['omba-starting'] = mark }", mark)
        mend()
        host.sent.clear()
        child.page.reload()
        sees(child, NOT_STARTED)
        assert [path for path in host.sent if "python-" in path] == []
        child.press("Try again")
        sees(child, "playing needs a connection")
        child.go("Play the computer")
        child.roll()


@pytest.mark.slow
def test_a_good_start_is_no_crash_though_a_killed_browser_never_wrote_its_end(browse, site):
    with StaticHost({"/": site}) as host:
        child = browse(host.url, phone=True, script=NO_SERVICE_WORKER + NOTE_THE_START)
        until(child, lambda: "omba-starting" in journal(child))
        child.page.evaluate("() => { localStorage.clear(); Object.assign(localStorage, atTheStart) }")
        child.page.reload()
        sees(child, "playing needs a connection")
        begin(child)


@pytest.mark.slow
def test_after_a_start_that_fails_a_match_is_offered_the_server(browse, folder, tmp_path):
    with serve(tmp_path, site=folder, warm_up=False) as server:
        child = with_python(browse(server.url, phone=True, script=NO_SERVICE_WORKER))
        child.go("Play the computer")
        child.roll()
        break_start(folder, "throw new RangeError('Maximum call stack size exceeded')")
        child.page.context.new_cdp_session(child.page).send("Network.clearBrowserCache")
        child.page.reload()
        sees(child, "can only play it on the server")
        child.press("Move it to the server")
        expect(child.main).to_contain_text("Choose")
        assert child.table()["roll"]


@pytest.mark.parametrize("kind", ["table", "event"])
@pytest.mark.slow
def test_a_link_needs_no_python_until_the_first_screen(browse, site, tmp_path, kind):
    with serve(tmp_path, site=site, warm_up=False) as server:
        guest = browse("about:blank")
        asked = []
        guest.page.context.on("request", lambda request: asked.append(request.url))
        guest.page.goto(f"{server.url}/#/{kind}/abcdefghjk")
        expect(guest.page.locator("h1.notice")).to_be_visible()
        assert guest.page.workers == []
        assert guest.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert [url for url in asked if "python-" in url] == []
        guest.press("To the first screen")
        sees(guest, READY)
        guest.errors[:] = [error for error in guest.errors if "404" not in error]


@pytest.mark.slow
def test_an_emptied_cache_is_not_called_ready(browse, site):
    with StaticHost({"/": site}) as host:
        child = browse(host.url, script=NO_PYTHON)
        sees(child, READY)
        host.cuts = lambda _path: True
        child.page.evaluate("async () => caches.delete((await caches.keys())[0])")
        child.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        sees(child, "The download was cut off")
        child.errors[:] = [error for error in child.errors if "fetch" not in error.lower()]


@pytest.mark.slow
def test_a_plain_server_replaces_the_site_and_keeps_its_games(browse, site, tmp_path):
    with serve(tmp_path, site=site, warm_up=False) as server:
        child = browse(server.url)
        sees(child, READY)
        child.go("Play the computer")
        child.roll()
    with serve(tmp_path, port=server.port, warm_up=False):
        child.page.reload()
        sees(child, "can only play it on the server")
        assert "/" not in child.page.evaluate(CACHED)
        child.press("Move it to the server")
        expect(child.main).to_contain_text("Choose")
