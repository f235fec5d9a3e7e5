"""The first screen says where each match stands, and which stars it has earned."""

import pytest
from playwright.sync_api import expect

from tests.browser.matches import PIP, begin, card, forget_games, next_game, sit, win_match
from tests.browser.player import catalogue, slow
from tests.browser.test_friends import confirm, resign
from tests.browser.visitor import sees
from tests.support.playing import HERE, OPEN, Visitor

WORDS = catalogue("en")


def test_the_first_screen_follows_a_match_with_a_friend(phone, http):
    ana = Visitor.host(http, {**HERE, "name": "Ana"}, OPEN, match=3)
    sit(phone, ana.invite("Ben"))
    ana.act("resign")
    phone.control("Next game").wait_for()
    phone.press("Omba")
    expect(card(phone)).to_contain_text("Next game · 1–0")
    sees(phone, "1 game is waiting for you")
    expect(phone.page.locator(".challenge")).to_have_text("Resume with Ana")

    phone.page.goto("about:blank")
    next_game(ana)
    ana.act("resign")
    next_game(ana)
    while ana.table["turn"] == "S":
        ana.step()
    phone.visit("/games")
    expect(phone.page.locator(".history li")).to_have_count(2)
    phone.visit("/")
    expect(card(phone)).to_contain_text("Your turn · 2–0")
    phone.press(card(phone))
    expect(phone.main).to_have_text("Roll")

    entries = phone.page.evaluate("history.length")
    resign(phone)
    phone.press("Next game")
    expect(phone.page.locator("h1")).to_contain_text("4")
    assert phone.page.evaluate("history.length") <= entries + 1  # The menu's own entry is left ahead.
    phone.page.go_back()
    expect(card(phone)).to_have_count(1)


@pytest.mark.parametrize("leaver", ["Ana", slow("Ben")])
@pytest.mark.slow
def test_a_friend_is_told_when_the_game_is_forgotten(phone, desk, http, leaver):
    ana = Visitor.host(http, {**HERE, "name": "Ana"}, OPEN)
    seats = {"Ana": ana, "Ben": ana.invite("Ben")}
    sit(phone, seats.pop(leaver))
    sit(desk, *seats.values())
    phone.press("Omba")
    expect(card(phone)).to_contain_text("turn")
    phone.press("All your games")
    forget_games(phone)
    expect(desk.prompt).to_contain_text(WORDS["table.left"].format(name=leaver))


def test_the_big_button_resumes_an_unfinished_match(phone):
    table_id = begin(phone).table_id
    phone.press("Omba")
    phone.press(phone.page.locator(".challenge"))
    expect(phone.main).to_have_text("Roll")
    assert phone.table_id == table_id


@pytest.mark.parametrize("options", [{"match": 2}, {"match": 3, "cubes": 1}])
def test_a_short_match_or_other_rules_earn_no_star(phone, http, die, options):
    seat = Visitor.host(http, HERE, PIP, **options)
    win_match(seat, die)
    sit(phone, seat)
    expect(phone.page.locator(".ending h1")).to_have_text("You win!")
    phone.press("Omba")
    expect(card(phone)).to_contain_text("You win!")
    expect(phone.page.locator(".name-plate")).to_contain_text("Pip")
    expect(phone.page.locator(".earned")).to_have_count(0)


def test_a_corrected_face_takes_the_star_back(phone, http, die):
    seat = Visitor.host(http, HERE, PIP, dice="entered", match=3)
    win_match(seat, die)
    sit(phone, seat)
    expect(phone.page.locator(".ending .earned")).to_have_count(1)
    sees(phone, WORDS["end.stars.partial"])
    phone.press("Wrong face?")
    confirm(phone, str(seat.table["entered_face"] % 6 + 1))
    expect(phone.page.locator(".ending")).to_have_count(0)
    phone.visit("/")
    phone.page.reload()
    expect(phone.page.locator(".name-plate")).to_contain_text("Pip")
    expect(phone.page.locator(".earned")).to_have_count(0)
