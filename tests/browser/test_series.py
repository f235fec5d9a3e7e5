"""Guests come and go over a whole series."""

import pytest
from playwright.sync_api import expect

from tests.browser.matches import forget_games, sit
from tests.browser.test_friends import ANA, confirm, invitation, open_roster, open_table, take_seat
from tests.browser.visitor import sees
from tests.support.playing import OPEN, Visitor


def next_game(host, **body):
    host.table = host.http.post(f"{host.path}/rematch", json=body or None, headers=host.headers).json()


def resigns(visitor):
    visitor.look()
    visitor.act("resign")


def test_a_removed_guest_is_offered_no_seat_by_a_later_games_invitation(phone, http):
    ana = Visitor.host(http, ANA, OPEN)
    sit(phone, ana.invite("Ben"))
    ana.act("free", seat="N")
    sees(phone, "has removed you")
    resigns(ana.invite("Mia"))
    next_game(ana, seats=[{"kind": "kept", "seat": "S"}, OPEN])
    sees(phone, "This seat is no longer yours")
    phone.visit(f"/table/{ana.table['id']}")
    sees(phone, "has removed you")
    expect(phone.control("Take a seat")).to_have_count(0)


def test_a_guest_who_left_on_another_device_sits_down_again_with_their_wins(phone, http):
    ana = Visitor.host(http, ANA, OPEN, match=3)
    ben = ana.invite("Ben")
    resigns(ana)
    next_game(ben)
    sit(phone, ben)
    ben.act("leave")
    sees(phone, "You left the table")
    sees(phone, "This is a match: the first to 3 wins")
    take_seat(phone, "Ben")
    assert [seat["wins"] for seat in ben.look()["seats"]] == [0, 1]
    ben.step()


@pytest.mark.slow
def test_between_games_the_host_has_a_new_link_and_a_watcher_takes_a_seat_that_was_left(desk, phone, http):
    ana = Visitor.host(http, ANA, OPEN, match=3)
    ben = ana.invite("Ben")
    resigns(ben)
    sit(desk, ana)
    open_roster(desk)
    expect(desk.control("New link: Ben")).to_be_visible()
    ben.act("leave")
    phone.visit(f"/table/{ana.table['id']}")
    phone.press("Take a seat")
    phone.page.get_by_label("Your name").fill("Mia")
    confirm(phone, "Take a seat")
    for player in phone, desk:
        expect(player.page.locator(".seats")).to_contain_text("Mia")
    assert phone.next_step() == "Roll"


@pytest.mark.slow
def test_a_connected_guests_name_takes_no_seat_and_giving_by_link_is_tried_again(desk, browse):
    link = invitation(open_table(desk, ANA, OPEN, OPEN))
    take_seat(browse(link), "Ben")
    again = browse(link, phone=True)
    again.page.get_by_label("Your name").fill("Ben")
    again.press("Take a seat")
    confirm(again, "Yes, that’s me")
    expect(again.page.get_by_role("dialog")).to_contain_text("ask the host")

    desk.page.route("**/token", lambda route: route.fulfill(status=503, json={"code": "busy"}), times=1)
    desk.press("Give by link: Open seat")
    desk.page.get_by_role("dialog").get_by_role("textbox").fill("Cy")
    confirm(desk, "Give by link")
    confirm(desk, "Try again")
    expect(desk.page.get_by_label("Private link")).to_be_visible()
    assert [seat["kind"] for seat in desk.table()["seats"]] == ["here", "guest", "guest"]


def forget(player):
    player.visit("/games")
    forget_games(player)


@pytest.mark.slow
def test_whoever_comes_to_a_forgotten_lobby_is_told(desk, phone):
    link = invitation(open_table(desk, ANA, OPEN))
    forget(desk)
    phone.page.goto(link)
    sees(phone, "Ana left the table")
    take_seat(phone, "Ben")
    expect(phone.prompt).to_contain_text("Ana left the table")


@pytest.mark.parametrize(
    "others", [[], pytest.param([OPEN], marks=pytest.mark.slow)], ids=["between games", "out of the game"]
)
def test_a_forgotten_seat_is_not_waited_for_in_the_next_game(phone, http, others):
    ana = Visitor.host(http, ANA, OPEN, *others, match=3)
    ben, *_ = [ana.invite() for _ in [OPEN, *others]]
    resigns(ben)
    sit(phone, ben)
    forget(phone)
    assert [seat["leaving"] for seat in ana.look()["seats"]][:2] == [False, True]
