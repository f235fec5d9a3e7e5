"""The site's figures, in Chromium, after `make site`.

Usage: python -m benchmarks.site [size] [first] [launch] [chances] [memory]

`first` makes each first visit in a new profile, through a proxy that gives 1.6 Mbit/s and 150 ms a round trip to all
connections together, the service worker's too. A new connection costs a round trip, and there is no TLS. The static
host uses gzip, and allows caching for ten minutes. The clock runs from the start of navigation, and the visitor taps
as soon as the first screen shows. A guest's download is all that the proxy carries until ten seconds after they have
joined. The tab's memory is its process's private memory, ten seconds after three games against Pip, played by taps on
the static site, and left for the first screen.

`launch` opens a stored game in a new tab, with the site's host stopped. Its baseline loads the unchanged Pyodide in a
worker, over loopback. They take turns nine times, and the medians count.

`chances` compares those before the roll, after each face and after each move, in the positions of tests/data. The
search's times are medians over the searched positions, each analysed in the browser and then natively.

`memory` plays three duels, a game of three and a game of four in every five games. Besides the workers' heaps, the tab
holds the page, the workers' files and their compiled code.
"""

import contextlib
import gzip
import shutil
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.slow_link import SlowLink, static_host
from omba.engine.analysis import warm_up
from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.visitor import Tab
from tests.support import by_sight
from tests.support.chances import EXACT, compare, positions
from tests.support.events import Club
from tests.support.hosts import open_host
from tests.support.playing import BOT, HERE, MASTER, client
from tests.support.serving import serve
from tests.support.static_host import StaticHost

ROOT = Path(__file__).parents[1]
SITE = ROOT / "site"
LAUNCHES = 9
GAMES = 150
SETTLE_MS = 10_000
TABLES = [
    {"seats": [HERE, MASTER]},
    {"seats": [HERE, MASTER], "reroll": True},
    {"seats": [HERE, BOT], "cubes": 2, "any_entrance": True},
    {"seats": [HERE, MASTER, BOT]},
    {"seats": [HERE, MASTER, BOT, BOT]},
]

WATCH_FOR_THE_DIE = """window.ready = new Promise((resolve) => new MutationObserver(() => {
    const main = document.querySelector('.panel .main[aria-disabled="false"]');
    if (main?.textContent === "Roll") resolve(performance.now());
}).observe(document, { subtree: true, childList: true, attributes: true }))"""

PLAIN_PAGE = """<script>
    window.ready = new Promise((resolve) => {
        new Worker("plain.js", { type: "module" }).onmessage = () => resolve(performance.now());
    });
</script>"""
PLAIN_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'

PLAY_AND_REVIEW = """async (wanted) => {
    let { token, table } = await host.createTable(wanted);
    while (table.status !== "finished") {
        const { id, version, moves, roll } = table;
        const action = roll ? { action: "move", move: moves.at(-1).move } : { action: "roll" };
        if (table.turn === "S") await host.act(id, token, { ...action, version });
        else await new Promise((resume) => setTimeout(resume, 20));
        table = await host.table(id);
    }
    let last;
    const record = await host.record(table.id);
    await host.review({ record }, (part) => { last = part }, new AbortController().signal);
    if (!last.summary) throw new Error("The review didn't end.");
}"""


@contextlib.contextmanager
def new_tab():
    """In a new profile on disk."""
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=QUIET, locale="en-GB"
        )
        context.set_default_timeout(120_000)
        yield context.new_page()
        context.close()


@contextlib.contextmanager
def visit():
    """At the site's first screen."""
    with StaticHost({"/": SITE}) as host, new_tab() as page:
        page.goto(host.url)
        yield page, host


def compressed(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def size():
    with visit() as (page, _):
        page.get_by_role("button", name="Play").first.wait_for()
        fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname)")
    # These are fetched behind the first screen, which shows without them.
    later = ("/assets/lazy-", "/assets/worker-", "/assets/python-")
    first = {SITE / path.lstrip("/") for path in ["index.html", *fetched] if not path.startswith(later)}
    print(f"The first screen, compressed: {compressed(first) / 1e3:.0f} KB in {len(first)} files")
    whole = (file for file in SITE.rglob("*.*") if file.suffix != ".gz")
    print(f"The whole site, compressed: {compressed(whole) / 1e6:.2f} MB")


def first():
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder), site=SITE, warm_up=False) as server:
        with slow_visit(server.port) as (page, _):
            print(f"To a die that can be rolled, with a server: {seconds_to_a_die(page):.1f} s", flush=True)
        with client(server.url) as http:
            table = http.post("/api/tables", json={"seats": [HERE, {"kind": "open"}]}).json()["table"]
            event = Club.of(http, 0).event
        for who, route in (("guest", f"table/{table['id']}"), ("pupil", f"event/{event['id']}")):
            with slow_visit(server.port, route) as (page, link):
                name = page.get_by_role("textbox").first
                name.fill("Ben")
                name.press("Enter")
                page.wait_for_timeout(SETTLE_MS)
                print(f"What a {who} who came by a link downloads: {link.downloaded / 1e6:.2f} MB", flush=True)
    with static_host(SITE) as port:
        with slow_visit(port) as (page, _):
            page.locator("a[href$='/lesson']").first.dispatch_event("click")
            page.locator("button.lesson-die").wait_for()
            print(f"To a lesson step that takes a tap: {page.evaluate('performance.now()') / 1000:.1f} s", flush=True)
        with slow_visit(port) as (page, _):
            print(f"To a die that can be rolled, on a static site: {seconds_to_a_die(page):.1f} s", flush=True)
            for game in range(3):
                if game:
                    page.locator(".panel .main").click()
                    page.get_by_role("heading", name=f"Game {game + 1}").wait_for(state="attached")
                by_sight.play_out(Tab(page))
            page.evaluate("location.hash = '/'")
            page.get_by_text(by_sight.READY).wait_for()
            page.wait_for_timeout(SETTLE_MS)
            print(f"The tab's memory after three games: {tab_process().memory_full_info().uss / 1e6:.0f} MB")


@contextlib.contextmanager
def slow_visit(port, route=""):
    with SlowLink(port) as link, new_tab() as page:
        page.add_init_script(WATCH_FOR_THE_DIE)
        page.goto(f"{link.url}/#/{route}", wait_until="commit")
        yield page, link


def seconds_to_a_die(page):
    page.get_by_role("button", name="Play").first.dispatch_event("click")
    return page.evaluate("ready") / 1000


def launch():
    with tempfile.TemporaryDirectory() as folder, visit() as (page, host), StaticHost({"/": Path(folder)}) as plain:
        shutil.copytree(next(ROOT.glob("build/pyodide-*/node_modules/pyodide")), folder, dirs_exist_ok=True)
        Path(folder, "index.html").write_text(PLAIN_PAGE, encoding="utf-8")
        Path(folder, "plain.js").write_text(PLAIN_WORKER, encoding="utf-8")
        page.get_by_text("Ready to play offline").wait_for()
        page.get_by_role("button", name="Play").first.click()
        page.locator(".seats").wait_for()
        host.stop()
        context, times = page.context, {page.url: [], plain.url: []}
        page.close()
        for url in [*times] * LAUNCHES:
            with context.new_page() as tab:
                tab.add_init_script(WATCH_FOR_THE_DIE)
                tab.goto(url)
                times[url].append(tab.evaluate("ready") / 1000)
    ours, theirs = map(median, times.values())
    print(f"Launch to a die, offline: {ours:.2f} s. Pyodide's plain start: {theirs:.2f} s. Ratio {ours / theirs:.2f}")


def chances():
    warm_up()
    with visit() as (page, _):
        open_host(page)
        exact = [compare(page, position) for position in positions(*EXACT)]
        searched = [compare(page, each) for each in [*positions("three")[:150], *positions("two-six")[:50]]]
    assert all(found.exact for found in exact)
    assert not any(found.exact for found in searched)
    for name, group in (("exact", exact), ("searched", searched)):
        differences = [found.difference for found in group]
        print(f"{len(group)} {name}: {differences.count(0)} identical, greatest difference {max(differences):.1e}")
    browser, native = (
        median(getattr(found, f"{side}_seconds") for found in searched) for side in ("browser", "native")
    )
    print(f"The master's search: {browser:.3f} s, and {native:.3f} s native. Ratio {browser / native:.2f}")


def memory():
    """Workers live in their tab's process, so its private memory bounds theirs."""
    with visit() as (page, _):
        open_host(page)
        for game in range(1, GAMES + 1):
            page.evaluate(PLAY_AND_REVIEW, TABLES[game % len(TABLES)])
            if game % 25 == 0:
                tab = tab_process()
                whole, heaps = tab.memory_full_info().uss / 1e6, sum(heap_sizes(tab)) / 1e6
                print(f"After {game} games: the workers' heaps {heaps:.0f} MB, the tab {whole:.0f} MB", flush=True)


def tab_process():
    children = psutil.Process().children(recursive=True)
    tabs = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return max(tabs, key=lambda tab: tab.memory_full_info().uss)


def heap_sizes(tab):
    """A WebAssembly heap is told by the gigabytes of guard pages that follow it. Smaller ones aren't Python's."""
    for region, following in pairwise(tab.memory_maps(grouped=False)):
        if region.perms == "rw-p" and region.size > 16e6 and following.perms == "---p" and following.size > 4e9:
            yield region.size


if __name__ == "__main__":
    figures = {figure.__name__: figure for figure in (size, first, launch, chances, memory)}
    for chosen in sys.argv[1:] or figures:
        figures[chosen]()
