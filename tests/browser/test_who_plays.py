"""Who is playing changes only by a choice."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_players import add, chip, new_tab, switch
from tests.support.events import Club
from tests.support.playing import HERE, OPEN


def heading(player):
    return player.page.get_by_role("heading", level=1)


def test_back_reload_reviews_and_new_tabs_ask_before_ben_becomes_ada(phone):
    add(phone, "Ada")
    phone.visit("/setup/device")
    phone.press("Start the game")
    expect(phone.main).to_have_text("Roll")
    adas = phone.table_id
    phone.press("Omba")
    add(phone, "Ben")

    phone.page.go_back()
    expect(heading(phone)).to_have_text("This is Ada’s game")
    phone.assert_accessible()
    phone.page.reload()
    expect(heading(phone)).to_have_text("This is Ada’s game")
    for route in (f"/table/{adas.upper()}", f"/review/{adas}"):
        tab = new_tab(phone, route)
        expect(heading(tab)).to_have_text("This is Ada’s game")
        expect(chip(tab)).to_have_text("Ben")
        tab.page.close()

    phone.press("Stay as Ben")
    phone.page.reload()
    expect(phone.page.locator(".seats")).to_contain_text("Ada")
    expect(phone.control("Roll")).to_have_count(0)
    phone.page.go_forward()
    expect(chip(phone)).to_have_text("Ben")

    phone.visit(f"/table/{adas}")
    phone.press("Play as Ada")
    phone.roll()
    phone.press("Omba")
    expect(chip(phone)).to_have_text("Ada")


@pytest.mark.slow
def test_ben_stays_at_adas_private_link_and_joins_as_himself(phone, http):
    made = http.post("/api/tables", json={"seats": [HERE, OPEN, OPEN]}).json()
    link = f"/table/{made['table']['id']}/{made['token']}"
    add(phone, "Ada")
    phone.visit(link)
    expect(phone.page.locator(".roster")).to_be_visible()
    add(phone, "Ben")
    expect(heading(phone)).to_have_text("This is Ada’s game")

    phone.visit(link)
    phone.press("Stay as Ben")
    expect(phone.page.get_by_label("Your name")).to_have_value("Ben")
    phone.press(phone.words["lobby.join"])
    expect(phone.page.get_by_label("Your name")).to_have_count(0)
    assert phone.table()["seats"][1]["name"] == "Ben"

    phone.visit(link)
    expect(heading(phone)).to_have_text("This is Ada’s game")
    expect(chip(phone)).to_have_text("Ben")


def test_adas_event_asks_too_and_she_keeps_her_place_when_ben_joins(phone, http):
    club = Club.of(http, 0)
    door = f"/event/{club.event['id']}"
    link = f"{door}/{club.tokens[club.join('Ada')]}"
    add(phone, "Ada")
    phone.visit(link)
    expect(phone.page.get_by_text("You’re in, Ada!")).to_be_visible()
    add(phone, "Ben")
    for route in (door, link):
        phone.visit(route)
        expect(heading(phone)).to_have_text("This is Ada’s event")
    phone.press("Stay as Ben")
    phone.press("Join")
    expect(phone.page.get_by_text("You’re in, Ben!")).to_be_visible()
    switch(phone, "Ada")
    expect(phone.page.get_by_text("You’re in, Ada!")).to_be_visible()
