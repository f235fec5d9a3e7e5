"""What a browser keeps is promised for good. Nothing in a kept-storage file may change. The last may gain keys."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import first_move, journal, shown_turns, until
from tests.browser.player import SOURCES, catalogue, slow
from tests.support.playing import HERE, OPEN
from tests.support.static_host import StaticHost

DATA = Path(__file__).parents[1] / "data"
KEPT = Path(__file__).with_name("kept-storage.json").read_text(encoding="utf-8")
LATER = json.loads(Path(__file__).with_name("kept-storage-2.json").read_bytes())
"""What came with players, stars, practice and events."""
RESTORE = "(kept) => { localStorage.clear(); for (const key in kept) localStorage[key] = JSON.stringify(kept[key]) }"
BOOKKEEPING = {"omba.v2.stamp", "omba.v1.players.migrated", "omba-starting"}
"""The page's private notes: how far localStorage is written, which old lists it took over, that Python starts."""
WORDS = catalogue("fr")


def checked(player):
    """The names of the switches that are on and the choices that are made."""
    return player.page.locator("label:has(input:checked)").evaluate_all(
        "(labels) => labels.map((label) => label.querySelector('span').innerText.trim().split('\\n')[0])"
    )


def storage(player):
    kept = player.page.evaluate("({ ...localStorage })")
    return {key: json.loads(text) for key, text in kept.items() if key not in BOOKKEEPING}


def test_the_kept_copy_has_every_key():
    source = "".join(path.read_text(encoding="utf-8") for path in SOURCES.rglob("*.ts*"))
    names = re.findall(r'(?:stored|personal)(?:<.+>)?\("(.+?)"', source)
    # Each tab notes its own reload after an upgrade. The first version's note is left as it lies.
    # The first version's list of games is only read.
    assert {f"omba.v1.{name}" for name in [*names, "reloaded-for", "games", "player.1-2.stars"]} == {
        *json.loads(KEPT),
        *LATER,
    }


@pytest.mark.parametrize("host", ["server", slow("club")])
def test_what_the_first_version_kept_is_opened_whole(browse, request, host):
    server = request.getfixturevalue(host)
    player = browse(server.url)
    page = player.page
    mine, other = (page.request.post(f"{server.url}/api/tables", data={"seats": [HERE, OPEN]}).json() for _ in range(2))
    kept = json.loads(KEPT.replace("TABLE", mine["table"]["id"]).replace("TOKEN", mine["token"]))
    page.evaluate(RESTORE, kept)
    page.reload()

    player.press(WORDS["nav.menu"])
    assert checked(player) == [WORDS[f"settings.{name}"] for name in ("speed.slow", "theme.dark", "autoRoll")]
    player.press(WORDS["nav.close"])
    player.press(page.locator(".game-card"))
    expect(page.get_by_label(WORDS["invite.link"])).to_be_visible()
    player.visit(f"/table/{other['table']['id']}")
    expect(page.get_by_label(WORDS["lobby.name"])).to_have_value("Léa")

    single = WORDS["setup.match.single"]
    for purpose, fields, choices in (
        ("computer", "here Zoé bot mora", ["2", "3", "Nord", WORDS["option.reroll"], "6", WORDS["option.anyEntrance"]]),
        (
            "device",
            "here Ana here Ben here Mia",
            ["3", single, WORDS["setup.first.random"], "3", WORDS["option.realDie"]],
        ),
        ("friends", "here Ana open", ["2", single, "Sud", WORDS["patience.now"], "3", WORDS["option.hints"]]),
    ):
        player.visit(f"/setup/{purpose}")
        expect(page.get_by_role("heading")).to_have_text(WORDS[f"setup.title.{purpose}"])
        assert [field.input_value() for field in page.locator(".player-row :is(select, input)").all()] == fields.split()
        assert checked(player) == choices

    player.visit("/progress")
    expect(page.locator("main")).to_contain_text(re.compile(r"Inka3 sur 7.*4,2\s%.*Difficile2 sur 5"))
    player.visit("/puzzles")
    expect(page).to_have_url(f"{server.url}/#/puzzles/medium/7")
    page.locator(".main.choosing").wait_for()
    player.visit("/record")
    expect(page.locator(".chances")).to_contain_text(re.compile("Ana.*Ben"))
    first = {"omba.v1.players": [{"id": "first", "name": "", "picture": "boat", "simple": False}]}
    now = storage(player)
    now.pop("omba.v1.seen", None)  # The puzzle notes itself there.
    assert now == kept | first


def test_the_players_and_stars_that_the_second_version_kept_are_opened(desk):
    desk.page.route("**/api/page/events/**", lambda route: route.abort())  # This server would call them deleted.
    desk.page.evaluate(RESTORE, LATER)
    desk.page.reload()
    expect(desk.control("Play Gilda")).to_be_visible()
    expect(desk.control("Class 4b")).to_be_visible()
    desk.press(desk.page.locator(".player-chip"))
    expect(desk.page.locator(".players li")).to_contain_text(["Zoé", "Ben"])
    assert {key: json.loads(desk.page.evaluate("(key) => localStorage[key]", key)) for key in LATER} == LATER


@pytest.mark.slow
def test_the_games_and_the_archive_that_the_second_version_kept_in_indexeddb_are_opened(browse, site):
    kept = json.loads((DATA / "kept-0.2/browser.json").read_bytes())
    with StaticHost({"/": site}) as host:
        child = browse(f"{host.url}/#/games", storage_state={"origins": [{"origin": host.url, **kept}]})
        expect(child.page.locator(".history li")).to_contain_text(["With PipWon", "With PipLost"])
        child.visit("/progress")
        expect(child.page.locator(".tally", has_text="Pip")).to_contain_text("1 of 2", timeout=90_000)
        child.visit("/table/vpy7tvt6g6")
        expect(shown_turns(child)).to_have_count(2)
        expect(child.page.locator(".near .wins")).to_have_accessible_name("Wins: 0 of 3")
        first_move(child)
        expect(shown_turns(child).nth(2)).to_contain_text("3")


@pytest.mark.slow
@pytest.mark.parametrize("way", ["storage", "saved file"])
def test_the_players_matches_and_tally_that_the_third_version_kept_are_opened(browse, site, way):
    with StaticHost({"/": site}) as host:
        if way == "storage":
            kept = json.loads((DATA / "kept-3/browser.json").read_bytes())
            mia = browse(host.url, storage_state={"origins": [{"origin": host.url, **kept}]})
        else:
            mia = browse(f"{host.url}/#/progress")
            mia.page.locator(".saving input").set_input_files(DATA / "saved-2.zip")
            expect(mia.page.locator(".saving")).to_contain_text("Restored 3 players", timeout=90_000)
            mia.visit("/")
        page = mia.page
        mia.press(page.locator(".player-chip"))
        expect(page.locator(".players li")).to_contain_text(["Zoé2 stars", "../<b>Bo</b>1 star", "Mia"])
        mia.press(page.locator(".players button", has_text="Mia"))
        mia.go("On this device")
        expect(page.locator(".family-tally tbody tr")).to_have_text(["Mia12", "Zoé01", "Gran00"])
        mia.visit("/games")
        expect(page.locator(".history li")).to_contain_text(["With Zoé and GranWon", "With PipLost"])
        mia.visit("/")
        mia.press("Resume with Pip")
        expect(mia.prompt).to_contain_text("Spend 4 points", timeout=90_000)
        expect(page.get_by_label("Wins: 1 of 3")).to_be_visible()
        first_move(mia)
        expect(shown_turns(mia).nth(1)).to_contain_text("4")


def test_a_first_visit_s_writes_come_back_when_local_storage_has_lost_them_all(desk):
    desk.press(desk.page.locator(".player-chip"))
    desk.press("Add a player")
    desk.page.get_by_label("Your name").fill("Mia")
    desk.press("Save")
    expect(desk.page.locator(".player-chip")).to_have_text("Mia")
    until(desk, lambda: "Mia" in journal(desk).get("omba.v1.players", ""))
    desk.page.evaluate("localStorage.clear()")
    desk.page.reload()
    expect(desk.page.locator(".player-chip")).to_have_text("Mia")
