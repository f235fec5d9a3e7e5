"""The built site in Firefox and WebKitGTK, with its host stopped."""

import json

import pytest

from omba import Record
from tests.support import drivers
from tests.support.by_sight import READY, play_out
from tests.support.serving import serve, wait_until
from tests.support.static_host import StaticHost

CHOOSE_MASTERS = """() => [...document.querySelectorAll("select:has([value=mora])")].map((it) => {
    it.value = "mora";
    return it.dispatchEvent(new Event("change"));
}).pop()"""
EXACT_START = "() => /Exact chances: (58|42)% at the start/.test(document.body.innerText)"
"""A review opens on the loser, who may have moved first or second."""
FULL_VIEW = """() => {
    const players = JSON.parse(localStorage["omba.v1.players"]);
    localStorage["omba.v1.players"] = JSON.stringify(players.map((it) => ({ ...it, simple: false })));
}"""


ENDLESS_WRITE = """() => new Promise((begun) => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function () {
        const again = () => this.get("").addEventListener("success", again);
        begun(again());
        return put.apply(this, arguments);
    };
    document.querySelector(".challenge").click();
})"""


def save_and_open_the_record(tab, home):
    tab.press("Menu")
    tab.press("Save record")
    [file] = wait_until(lambda: [it for it in home.rglob("*.omba") if it.stat().st_size])
    record = Record.parse(file.read_bytes())
    assert record.winner
    tab.press("Close")
    tab.press("Omba")
    tab.press("Learn")
    tab.press("Open a record")
    tab.choose_file(file)
    tab.wait_for(EXACT_START)
    kept = tab.evaluate("() => Object.values({ ...sessionStorage, ...localStorage })")
    assert any(json.dumps(str(record), ensure_ascii=False) in value for value in kept)


@pytest.mark.parametrize("browser", [drivers.firefox, drivers.webkit], ids=lambda browser: browser.__name__)
@pytest.mark.slow
def test_whole_games_against_the_master_are_played_and_reviewed_offline(browser, site, tmp_path):
    with StaticHost({"/omba/": site}) as host, browser(tmp_path) as tab:
        tab.visit(f"{host.url}/omba/")
        tab.wait_for_text(READY)
        tab.evaluate(FULL_VIEW)
        host.stop()
        tab.visit(f"{host.url}/omba/index.html")
        for players in ("2", "3"):
            tab.wait_for_text(READY)  # It moves the links as it comes.
            tab.press("All rivals")
            tab.press("Change")
            tab.wait_for(CHOOSE_MASTERS)
            tab.press(players)
            tab.press("One game")
            tab.press("Start the game")
            play_out(tab)
            score = tab.evaluate("() => document.querySelector('.score, .table-podium').textContent")
            assert score.count("Mora") == int(players) - 1
            assert "win" in tab.evaluate("() => document.querySelector('.prompt, .ending h1').textContent")
            if players == "2" and browser is drivers.webkit:
                save_and_open_the_record(tab, tmp_path)
            elif players == "2":
                tab.press("Review")
                tab.wait_for(EXACT_START)
            tab.press("Omba")


@pytest.mark.slow
def test_a_page_that_webkit_keeps_for_back_in_mid_write_does_not_block_the_next(tmp_path):
    with serve(tmp_path) as server, drivers.webkit(tmp_path) as tab:
        tab.visit(f"{server.url}/")
        tab.wait_for_text("Play Pip")
        tab.evaluate(ENDLESS_WRITE)
        tab.visit(f"{server.url}/?again")
        tab.press("Play Pip")
        tab.wait_for("() => Boolean(document.querySelector('.seats'))")
