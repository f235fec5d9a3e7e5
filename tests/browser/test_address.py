"""What is on the screen belongs to the address or the tab."""

import contextlib

import pytest
from playwright.sync_api import TimeoutError as Unmet
from playwright.sync_api import expect

from omba.coach.puzzles import puzzle
from tests.browser.player import Player, slow
from tests.browser.reading import SMALLEST, unreadable
from tests.browser.screens import MID_MOVE, SCREENS, play

ONE_OF_EACH_KIND = {"home", "setup", "lobby", "choosing", "hosts_desk", "progress", "analysis"}
SHOWN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(`main :is(${selector})`)].map(read);
    return JSON.stringify([
        location.hash,
        all("h1, h2, .detail, .buttons, .game-card", (it) => it.textContent),
        all(".squares button", (it) => it.ariaLabel),
        all("input, select, textarea", (it) => [it.value, it.checked]),
    ], null, 1);
}"""


def assert_shows(player, shown):
    with contextlib.suppress(Unmet):
        player.page.wait_for_function(f"(shown) => ({SHOWN})() === shown", arg=shown)
    assert player.page.evaluate(SHOWN) == shown


def second_tab(player):
    tab = Player(player.page.context.new_page(), player.url, touch=player.touch)
    tab.page.goto(player.page.url)
    return tab


def meddle(tab):
    """Change whatever the first tab has left in the browser's storage."""
    left = tab.page.evaluate("Object.keys(localStorage)")
    if "omba.v1.plan.device" in left:
        tab.page.locator(".player-row input").first.fill("Another")
        tab.press("Start the game")
        tab.main.wait_for()
    if "omba.v1.puzzle" in left:
        tab.press("Skip")
    if "omba.v1.record" in left:
        tab.visit("/open")
        tab.page.get_by_label("Or paste it here").fill("4:@a1")
        tab.press("Review")
        tab.page.wait_for_url("**/record")


@pytest.mark.parametrize(
    "name", [name if name in ONE_OF_EACH_KIND else slow(name) for name in SCREENS if name not in MID_MOVE]
)
def test_a_screen_can_be_read_and_loses_nothing_to_back_a_reload_or_a_second_tab(browse, server, die, name):
    player = browse(server.url, phone=True, viewport=SMALLEST)
    SCREENS[name](player, die)
    shown = player.page.evaluate(SHOWN)
    assert unreadable(player) == []

    tab = second_tab(player)
    tab.page.locator("h1").wait_for(state="attached")
    assert tab.page.url == player.page.url
    meddle(tab)
    tab.page.close()
    assert tab.errors == []
    assert_shows(player, shown)

    away, there = ("Omba", "Play Pip") if name in {"rules", "podium"} else ("Rules", "Back")
    player.press(away)
    player.control(there).wait_for()
    player.page.go_back()
    assert_shows(player, shown)
    player.page.reload()
    assert_shows(player, shown)


def test_back_on_the_rules_never_leaves_the_site(browse, server):
    player = browse(f"{server.url}/#/rules")
    player.page.reload()
    player.press("Back")
    player.go("Learn in 2 minutes")
    player.press("Rules")
    player.page.reload()
    player.press("Back")
    expect(player.page).to_have_url(f"{server.url}/#/lesson")


@pytest.mark.slow
def test_each_puzzle_has_an_address_and_counts_once(browse, server, die):
    seeded = "localStorage['omba.v1.puzzle'] ??= JSON.stringify({ grade: 'easy', seed: 7 })"
    player = browse(f"{server.url}/#/puzzles", phone=True, script=seeded)
    expect(player.page).to_have_url(f"{server.url}/#/puzzles/easy/7")
    SCREENS["solved_puzzle"](player, die)
    solved = player.page.evaluate(SHOWN)
    player.press("Next puzzle")
    expect(player.prompt).to_contain_text("Find the best move")
    player.page.go_back()
    assert_shows(player, solved)

    tab = second_tab(player)
    play(tab, puzzle("easy", 7).answers[0])
    expect(tab.prompt).to_contain_text("best move!")
    assert tab.page.evaluate("JSON.parse(localStorage['omba.v1.progress']).puzzles") == {"easy": {"tried": 1, "won": 1}}
    tab.visit("/puzzles")
    expect(tab.prompt).to_contain_text("Find the best move")
    assert not tab.page.url.endswith("/easy/7")
    tab.visit("/puzzles/easy/seven")
    expect(tab.page.get_by_role("heading")).to_have_text("There is no such page.")


@pytest.mark.slow
def test_the_editor_is_cancelled_and_a_review_keeps_its_turn_across_an_analysis(phone, die):
    SCREENS["editor"](phone, die)
    phone.press("Cancel")
    expect(phone.page).to_have_url(f"{phone.url}/#/analyse")
    expect(phone.control("Set up a position")).to_be_visible()

    SCREENS["later_turn"](phone, die)
    shown = phone.page.evaluate(SHOWN)
    phone.press("Analyse")
    phone.control("Set up a position").wait_for()
    phone.page.go_back()
    assert_shows(phone, shown)


def test_links_carry_the_address_that_invitations_use(browse, start_server):
    server = start_server(public_url="https://omba.test/club/")
    host = browse(f"{server.url}/#/analyse")
    link = host.page.get_by_label("Link to this position")
    expect(link).to_have_value("https://omba.test/club/#/analyse/.,.,._.,.,._.,.,.~SN~S~3/1")
    host.visit("/puzzles/hard/3")
    host.press("Share")
    expect(host.page.get_by_label("Link to this puzzle")).to_have_value("https://omba.test/club/#/puzzles/hard/3")
