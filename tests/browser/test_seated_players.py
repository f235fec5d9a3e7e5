"""A device's players take seats, and bring their pictures, aids and tally."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import paused
from tests.browser.screens import play
from tests.browser.test_friends import confirm, open_menu
from tests.browser.test_players import add, chip, switch


def resign(player, name):
    open_menu(player)
    player.press(f"Resign: {name}")
    confirm(player, "Resign")
    expect(player.log).to_contain_text(f"{name} resigned")


def test_players_keep_their_aids_and_their_tally(phone):
    page = phone.page
    phone.visit("/")
    add(phone, "Ada")
    add(phone, "Mum")
    phone.press("Menu")
    page.get_by_label("safe faces").uncheck()
    page.keyboard.press("Escape")
    phone.go("On this device")
    phone.press(page.get_by_role("group", name="Players").get_by_label("3"))
    rows = page.locator(".player-row")
    for row, name in (2, "Ada"), (0, "Ada"), (1, "Mum"):
        phone.press(rows.nth(row).locator("button", has_text=name))
    expect(rows.last.get_by_role("textbox")).to_have_value("")
    rows.last.get_by_role("textbox").fill("Gran")
    phone.press("Start the game")

    seats = page.locator(".seats > li")
    expect(seats.filter(has=page.locator(".player-picture")).locator("b")).to_have_text(["Ada", "Mum"])
    expect(seats.filter(has=page.locator(".safe-faces")).locator("b")).to_have_text(["Ada"])
    # Ada is to move, in Mum's tab.
    phone.press("Menu")
    expect(page.get_by_role("dialog")).to_contain_text("Aids for Ada")
    for wanted, shown in (False, []), (True, ["Ada"]):
        page.get_by_role("dialog").get_by_label("safe faces").set_checked(wanted)
        expect(seats.filter(has=page.locator(".safe-faces")).locator("b")).to_have_text(shown)
    page.keyboard.press("Escape")
    resign(phone, "Gran")
    resign(phone, "Mum")
    phone.press("Change players")
    page.get_by_role("dialog").get_by_label("Ada").uncheck()
    phone.press(page.get_by_role("dialog").get_by_role("group", name="Players").get_by_label("2"))
    phone.press("Next game")
    expect(seats.locator("b")).to_have_text(["Mum", "Gran"])
    expect(seats.filter(has=page.locator(".player-picture")).locator("b")).to_have_text(["Mum"])

    phone.visit("/")
    expect(chip(phone)).to_have_text("Mum")
    page.reload()
    phone.go("On this device")
    expect(page.locator(".family-tally tbody tr")).to_have_text(["Ada12", "Mum01", "Gran00"])
    phone.assert_accessible()
    phone.visit("/")
    switch(phone, "Ada")
    phone.visit("/games")
    expect(page.locator("li.card")).to_contain_text(["Won"])


@pytest.mark.slow
def test_a_shared_games_review_opens_on_the_players_own_seat_and_names_it(phone):
    phone.visit("/")
    add(phone, "Ada")
    add(phone, "Mum")
    phone.go("On this device")
    for row, name in enumerate(("Ada", "Mum")):
        phone.press(phone.page.locator(".player-row").nth(row).locator("button", has_text=name))
    phone.start_one_game()
    resign(phone, "Ada")
    phone.press("Review")
    heading = phone.page.locator(".highlights h1")
    expect(heading).to_have_text("Mum")
    phone.press(phone.page.locator(".highlights label").first)
    expect(heading).to_have_text("Ada")


@pytest.mark.slow
def test_the_coach_warns_only_the_player_who_has_turned_it_on(browse, server, die):
    phone = browse(server.url, phone=True, clock=True)
    page = phone.page
    phone.visit("/")
    add(phone, "Ada")
    phone.press("Menu")
    page.get_by_label(phone.words["settings.coach"]).check()
    page.keyboard.press("Escape")
    add(phone, "Mum")

    def blunder_as(first, second, answer):
        phone.visit("/")
        phone.go("On this device")
        for row, name in enumerate((first, second)):
            phone.press(page.locator(".player-row").nth(row).locator("button", has_text=name))
        phone.press("Start the game")
        die.load(3)
        phone.roll()
        with paused(page.clock):  # A coach that takes long is passed over.
            play(phone, "@a2")
            expect(page.locator(".panel")).to_contain_text(answer, timeout=60_000)

    blunder_as("Ada", "Mum", phone.words["coach.title.plain"])
    assert phone.turns() == []
    blunder_as("Mum", "Ada", "Roll")
    assert phone.turns() == ["3:@a2"]
