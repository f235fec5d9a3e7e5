"""Several people share one browser, and a newcomer meets no notation."""

import json
import re

import pytest
from playwright.sync_api import expect

from omba.coach.puzzles import puzzle
from tests.browser.learner import take_lesson
from tests.browser.player import Player
from tests.browser.screens import NAMES, going_out, play
from tests.browser.test_storage import KEPT, LATER, RESTORE, storage
from tests.support.playing import BOT, HERE, OPEN

NEWCOMER = "if (!localStorage['omba.v1.players']) localStorage.clear();"
NOTATION = re.compile(r"\b[abc][123]\b|[%@]")
SEEN = """() => {
    const hidden = (it) => it && (getComputedStyle(it).clipPath === "inset(50%)" || hidden(it.parentElement));
    return [...document.querySelectorAll("#page *")]
        .filter((it) => it.checkVisibility() && it.getClientRects().length && !hidden(it))
        .flatMap((it) => [it.placeholder, ...[...it.childNodes].map((node) => node.nodeValue)])
        .join(" ");
}"""


def notation(player):
    return NOTATION.findall(player.page.evaluate(SEEN))


def chip(player):
    return player.page.locator(".player-chip")


def fill_in(player, name):
    player.page.get_by_role("dialog").get_by_label("Your name").fill(name)
    player.press("Save")


def add(player, name):
    player.press(chip(player))
    player.press("Add a player")
    fill_in(player, name)


def switch(player, name):
    player.press(chip(player))
    player.press(player.page.locator(".players button", has_text=name))
    expect(chip(player)).to_have_text(name)


def new_tab(player, route):
    tab = Player(player.page.context.new_page(), player.url, touch=player.touch)
    tab.visit(route)
    return tab


def test_players_are_added_renamed_and_removed_with_all_that_is_theirs(phone):
    page = phone.page
    kept = {key: value for key, value in (json.loads(KEPT) | LATER).items() if key != "omba.v1.games"}
    kept["omba.v1.settings"]["language"] = "en"
    page.evaluate(RESTORE, kept)
    page.reload()
    phone.press(chip(phone))
    expect(page.locator(".players li")).to_have_text(["Zoé2 stars", "Ben1 star"])
    phone.assert_accessible()
    phone.press("Add a player")
    for name, why in ((" ", "Type a name first."), ("ben ", "Someone here has that name already.")):
        fill_in(phone, name)
        expect(page.get_by_role("alert")).to_have_text(why)
    phone.assert_accessible()
    fill_in(phone, NAMES[0])
    expect(chip(phone)).to_have_text(NAMES[0])
    expect(page.locator("html")).to_have_attribute("data-theme", "auto")
    assert not phone.scrolls()[0]
    switch(phone, "Zoé")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    phone.press(chip(phone))
    phone.press("Name and picture: Ben")
    fill_in(phone, "<b>Bo</b>")
    for name in (NAMES[0], "Zoé"):
        phone.press(f"Name and picture: {name}")
        phone.press("Remove")
        expect(page.get_by_role("dialog")).to_contain_text(f"Remove {name}?")
        assert kept.keys() <= storage(phone).keys()
        phone.press("Remove")
    expect(page.locator(".players li")).to_have_text(["<b>Bo</b>1 star"])
    of_the_device = {key for key in kept if key.startswith("omba.v1.players")}
    assert storage(phone).keys() == of_the_device | {"omba.v1.player.1-2.stars"}


@pytest.mark.slow
def test_each_tab_has_its_own_player_and_a_link_finds_its_seat(desk):
    add(desk, "Mia")
    desk.visit("/setup/device")
    desk.press("Start the game")
    expect(desk.page.locator(".seats")).to_contain_text("Mia")
    mias = f"/table/{desk.table_id}"

    other = new_tab(desk, "/")
    expect(other.page.locator(".game-card")).to_have_count(1)
    add(other, "Ben")
    expect(other.page.locator(".game-card")).to_have_count(0)
    desk.page.reload()
    desk.roll()

    table = desk.page.request.post(f"{desk.url}/api/tables", data={"seats": [HERE, OPEN, OPEN]}).json()["table"]
    third = new_tab(desk, f"/table/{table['id']}")
    other.visit(f"/table/{table['id']}")
    other.page.get_by_label("Your name").fill("Benny")
    expect(third.page.get_by_label("Your name")).to_have_value("Ben")

    third.visit(mias)
    third.press("Play as Mia")
    expect(third.main).to_contain_text("Choose")
    third.press("Omba")
    expect(chip(third)).to_have_text("Mia")
    expect(chip(other)).to_have_text("Ben")
    assert other.errors + third.errors == []


@pytest.fixture
def newcomer(browse, server):
    return browse(server.url, script=NEWCOMER)


@pytest.mark.slow
def test_play_and_hints_show_a_newcomer_no_notation_until_asked(newcomer, die):
    page = newcomer.page
    die.load(3, 2, 2)
    newcomer.sit(HERE, BOT, hints=True).roll()
    newcomer.press(newcomer.spot("b1"))
    expect(newcomer.prompt).to_contain_text("Not there")
    assert notation(newcomer) == []
    newcomer.press("Hint")
    expect(newcomer.prompt).to_contain_text("Try this")
    assert notation(newcomer) == []
    newcomer.press(newcomer.main)
    expect(newcomer.main).to_have_text("Roll")
    assert notation(newcomer) == []
    expect(newcomer.log).to_contain_text(re.compile(r"Not b1.*rolled 2 and entered to [abc][123]"))

    page.get_by_label("Type a move").focus()
    assert "c3" in notation(newcomer)
    newcomer.press("Menu")
    page.get_by_label("Simple view").uncheck()
    newcomer.press("Close")
    assert "c3" in notation(newcomer)


@pytest.mark.slow
def test_going_out_the_lesson_and_puzzles_show_a_newcomer_no_notation(newcomer, die):
    going_out(newcomer, die)
    assert notation(newcomer) == []
    newcomer.visit("/lesson")
    seen = []
    take_lesson(newcomer, lambda: seen.extend(notation(newcomer)))
    assert seen == []

    newcomer.visit("/rules")
    newcomer.page.get_by_text("With a keyboard").wait_for()
    assert notation(newcomer) == []
    newcomer.visit("/puzzles/easy/7")
    colour = {"S": "Orange", "N": "Blue"}[puzzle("easy", 7).position.turn]
    expect(newcomer.prompt).to_contain_text(f"You are {colour}, and you rolled")
    play(newcomer, puzzle("easy", 7).answers[0])
    expect(newcomer.prompt).to_contain_text("Yes")
    assert notation(newcomer) == []
    newcomer.press("Analyse")
    newcomer.page.locator(".ranking").wait_for()
    assert {"%", "c3"} <= set(notation(newcomer))
