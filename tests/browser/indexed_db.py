"""What the site keeps in IndexedDB, as a test sees it."""

import contextlib

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.support.serving import wait_until

WATCH = """
window.writes = [];
const transaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function () {
    const made = Object.assign(transaction.apply(this, arguments), { rows: [] });
    const note = (row) => { writes.push(row); window.onWrite?.(row) };
    // The first listener, so that `onWrite` runs before the page tells the worker that the row is stored.
    made.addEventListener("complete", () => made.rows.forEach(note));
    return made;
};
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (row) {
    if (this.name === "tables") this.transaction.rows?.push(row);
    return put.apply(this, arguments);
};
window.workers = {};
window.Worker = class extends Worker {
    constructor(url, options) { super(url, options); workers[options.name] = this }
};
"""
"""Notes each row once it is on disk, and the latest worker of each name."""

_READ = """(name) => new Promise((resolve) => {
    const opening = indexedDB.open("omba.v2");
    // Only the page may make the database.
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = () => resolve([]);
    opening.onsuccess = () => {
        const store = opening.result.transaction(name).objectStore(name);
        const [keys, values] = [store.getAllKeys(), store.getAll()];
        values.onsuccess = () => {
            opening.result.close();
            resolve(JSON.parse(JSON.stringify(keys.result.map((key, at) => [key, values.result[at]]))));
        };
    };
})"""


def rows(player):
    return [row for _, row in player.page.evaluate(_READ, "tables")]


def matches(player, owner="first"):
    """The latest first."""
    theirs = [entry["match"] for (whose, _), entry in player.page.evaluate(_READ, "matches") if whose == owner]
    return sorted(theirs, key=lambda match: -max(game["date"] for game in match["games"]))


def games(player, owner="first"):
    return [game for match in matches(player, owner) for game in match["games"]]


def shown_game(player, owner="first"):
    """What is kept of the table on the screen."""
    table = player.table_id
    return next((game for game in games(player, owner) if game["id"] == table), {})


def results(player, owner="first"):
    """Those of the games that count."""
    return [game["result"] for game in games(player, owner) if "result" in game and not game.get("deleted")]


def totals(player, owner="first"):
    return next((sums for key, sums in player.page.evaluate(_READ, "totals") if key == [owner, ""]), {})


def journal(player):
    return {key: write["text"] for key, write in player.page.evaluate(_READ, "journal")}


def until(player, holds):
    """Waits in the page, which meanwhile goes on with its requests."""
    wait_until(lambda: player.page.evaluate("null") or holds(), 90, every=0.05)


@contextlib.contextmanager
def answer_read(player, url):
    """Ends once the page has read the answer from that address, and stored what it brought.

    Chromium reports some answers as aborted although the page has read them whole. So no test may call a response's
    `finished`, which would then hang, or ask it for its body.
    """
    with player.page.expect_response(url):
        yield
    player.page.evaluate("async () => (await fetch('/api/health')).text()")
    matches(player)  # A read waits for the writes before it.
    player.page.evaluate("() => new Promise(requestAnimationFrame)")


def shown_turns(player):
    return player.page.locator(".turn-list li")


def first_move(player):
    """With the roll made, enter a cube where it can't put North out. It doesn't wait for an answer."""
    expect(player.main).to_contain_text("Choose")
    player.choose(None)
    player.press(player.page.locator('[aria-label*="Move here"]:not([data-spot=b3])').first)
    if player.touch:
        player.press(player.main)


def another_tab(player):
    tab = Player(player.page.context.new_page(), player.url, touch=player.touch)
    tab.errors = player.errors
    return tab
