from datetime import datetime

import pytest
from playwright.sync_api import expect

from omba.coach.puzzles import puzzle
from tests.browser.screens import play

BEATEN = "localStorage['omba.v1.stars'] ??= JSON.stringify({ pip: [true, true, false], gilda: [true, false, false] })"


def test_a_first_visit_offers_the_lesson_and_one_tap_starts_a_match(phone):
    expect(phone.control("Learn in 2 minutes")).to_be_in_viewport()
    expect(phone.page.locator("main .main")).to_have_text(["Play Pip"])
    phone.press("Play Pip")
    phone.next_step()
    assert (phone.table()["match"], phone.table()["seats"][1]["level"]) == (3, "pip")
    phone.press("Omba")
    expect(phone.page.locator(".game-card")).to_be_in_viewport()
    expect(phone.control("Learn in 2 minutes")).to_have_count(0)


def test_the_next_rival_is_suggested_and_every_rival_is_open(browse, server):
    player = browse(server.url, phone=True, script=BEATEN)
    expect(player.control("Play Otto")).to_be_visible()
    player.press("All rivals")
    expect(player.page.locator(".suggested a")).to_have_text("Otto")
    expect(player.page.locator(".stars .earned")).to_have_count(3)
    player.press("Mora")
    player.press("Other options")
    player.page.go_back()
    player.press("Single game")
    player.next_step()
    assert (player.table()["match"], player.table()["seats"][1]["level"]) == (None, "mora")
    player.visit("/rivals")
    expect(player.page.locator(".plan")).to_contain_text("Mora")


@pytest.mark.slow
def test_todays_puzzle_goes_by_the_local_date_and_its_link_keeps_it(browse, server):
    player = browse(server.url, phone=True, timezone_id="Pacific/Auckland")
    player.page.evaluate(
        """localStorage["omba.v1.progress"] = JSON.stringify({ days: ["2027-03-07", "2027-03-08"] })"""
    )
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-09T20:00Z"))
    player.page.reload()
    expect(player.page.get_by_text("1 solved this week")).to_be_visible()
    player.press("Today’s puzzle")
    play(player, puzzle("easy", 20270310).answers[0])
    expect(player.prompt).to_contain_text("best move!")
    assert player.scrolls() == (False, False)
    player.press("Share")
    assert player.page.get_by_label("Link to this puzzle").input_value().endswith("/#/today/2027-03-10")
    player.visit("/")
    expect(player.page.get_by_text("✓ 2 solved this week")).to_be_visible()
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-10T20:00Z"))
    expect(player.page.get_by_text("2 solved this week", exact=True)).to_be_visible()
    player.visit("/today/2027-02-30")
    expect(player.page.get_by_role("heading", level=1)).to_contain_text("A date looks like 2027-03-11")
