"""What the site keeps in IndexedDB, as a test sees it."""

from playwright.sync_api import expect

from tests.browser.player import Player

WATCH = """
window.writes = [];
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (row) {
    const note = () => { writes.push(row); window.onWrite?.(row) };
    if (this.name === "tables") this.transaction.addEventListener("complete", note);
    return put.apply(this, arguments);
};
window.workers = {};
window.Worker = class extends Worker {
    constructor(url, options) { super(url, options); workers[options.name] = this }
};
"""
"""Notes each row once it is on disk, and the latest worker of each name."""

_ROWS = """() => new Promise((resolve) => {
    indexedDB.open("omba.v2").onsuccess = ({ target: { result: database } }) => {
        database.transaction("tables").objectStore("tables").getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(target.result);
        };
    };
})"""


def rows(player):
    return player.page.evaluate(_ROWS)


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
