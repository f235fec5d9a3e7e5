"""A match goes whole to another browser, by a file or a link, and to the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import rows, shown_turns, until
from tests.browser.matches import (
    NO_FLOW,
    PIP,
    begin,
    card,
    move_to_server,
    next_game,
    play_a_turn,
    play_well,
    private_link,
    saved,
    see_result,
    sit,
    take_file,
    win_match,
)
from tests.browser.player import catalogue
from tests.browser.test_club import tables_on
from tests.browser.test_friends import open_roster, resign
from tests.browser.visitor import LONG, NO_SERVICE_WORKER, sees, with_python
from tests.support.playing import HERE, Visitor, client

WORDS = catalogue("en")


def see_ending(player):
    """Turns that were played elsewhere are shown first."""
    player.press(player.page.get_by_role("button", name="See the result"))
    expect(player.page.locator(".ending h1")).to_have_text("You win!")


def assert_all_stars(player):
    expect(player.page.locator(".ending .earned")).to_have_count(3, timeout=LONG)
    expect(player.page.locator(".best-move")).to_be_visible()
    expect(player.page.locator(".ending small[role=status]")).to_have_text("")


@pytest.mark.slow
def test_a_match_goes_by_file_to_another_browser_and_back_and_by_link_to_the_server(browse, club, die):
    a = begin(with_python(browse(club.url, phone=True, script=NO_SERVICE_WORKER + NO_FLOW)))
    resign(a)
    expect(a.prompt).to_contain_text("Pip wins this game")
    see_result(a)
    older = saved(a)

    b = take_file(browse(club.url, phone=True, script=NO_SERVICE_WORKER), older)
    expect(card(b)).to_contain_text("Next game · 0–1")
    b.press(card(b))
    b.press("Next game")
    expect(b.main).to_have_text("Roll", timeout=LONG)
    expect(shown_turns(b)).to_have_count(1)
    for file in (saved(b), older):
        expect(card(take_file(a, file))).to_contain_text("Your turn · 0–1")
    assert sorted(row["turns"] for row in rows(a)) == sorted(row["turns"] for row in rows(b))

    a.press(card(a))
    link = move_to_server(a)
    with client(club.url) as http:
        table_id, token = link.split("#/table/")[1].split("/")[:2]
        seat = Visitor(http, token, {"id": table_id})
        a.visit("/rules")
        b.page.goto(link)
        b.page.wait_for_url(re.compile(r"#/table/\w+$"))
        expect(b.main).to_have_text("Roll")
        assert rows(a) == rows(b) == []
        b.page.close()
        seat.look()
        win_match(seat, die)
    a.visit("/")
    expect(card(a)).to_contain_text("See how it ends")
    a.press(card(a))
    see_ending(a)
    assert_all_stars(a)


@pytest.mark.parametrize("way", ["file", "link"])
@pytest.mark.slow
def test_a_match_won_well_in_two_browsers_earns_all_its_stars(browse, server, http, die, way):
    def hand_over(giver, taker):
        if way == "file":
            taker.press(card(take_file(taker, saved(giver))))
        else:
            taker.page.goto(private_link(giver).input_value())
            giver.page.keyboard.press("Escape")
        expect(taker.page).to_have_url(f"{server.url}/#/table/{seat.table['id']}")
        giver.visit("/rules")

    def play_on(player):
        player.visit("/rules")
        play_well(seat, die)
        next_game(seat)
        player.visit("/")
        expect(card(player)).to_have_attribute("href", re.compile(seat.table["id"]))
        player.press(card(player))

    a, b = browse(server.url, phone=True), browse(server.url)
    seat = Visitor.host(http, HERE, PIP, match=3)
    sit(a, seat)
    play_on(a)
    hand_over(a, b)
    play_on(b)
    hand_over(b, a)
    a.visit("/rules")
    held = []
    a.page.route("**/stars", lambda route, _request: held.append(route))
    win_match(seat, die)

    a.visit("/")
    expect(card(a)).to_contain_text("See how it ends")
    a.press(card(a))
    see_ending(a)
    sees(a, WORDS["end.stars.pending"])
    until(a, lambda: held)
    (request,) = held
    request.continue_()
    assert_all_stars(a)
    a.visit("/games")
    expect(a.page.locator(".history li")).to_have_count(seat.table["game"])


@pytest.mark.slow
def test_a_match_moves_only_by_a_choice_and_an_older_copy_never_hides_the_servers(browse, club):
    a = begin(with_python(browse(club.url, phone=True, script=NO_FLOW)))
    file = saved(a)
    stale = take_file(browse(club.url, phone=True, script=NO_SERVICE_WORKER), file)
    stale.press(card(stale))
    stale.page.route("**/places", lambda route: route.abort())
    play_a_turn(stale)

    a.page.go_back()
    open_roster(a)
    a.press(a.page.get_by_text("Invite someone to watch"))
    expect(a.page.get_by_text(WORDS["move.detail"])).to_be_visible()
    a.page.keyboard.press("Escape")
    a.page.context.set_offline(True)
    resign(a)
    expect(a.prompt).to_contain_text("Pip wins this game")
    assert not tables_on(club)
    a.page.context.set_offline(False)
    move_to_server(a)
    turns = a.turns()

    stale.page.unroute("**/places")
    private_link(stale)
    stale.press("Move it to the server")
    expect(stale.page.get_by_text(WORDS["games.setAside"])).to_be_visible()
    assert stale.turns() == turns
    stale.visit("/games")
    sees(stale, WORDS["history.setAside"])

    late = take_file(browse(club.url, script=NO_SERVICE_WORKER), file)
    expect(card(late)).to_contain_text(re.compile("See how it ends|0–1"))
    assert rows(late) == []


def test_a_file_restored_at_another_address_leads_to_its_games(phone, browse, server, http, start_server):
    sit(phone, Visitor.host(http, HERE, PIP))
    child = take_file(browse(start_server().url, phone=True), saved(phone), f"go on at {server.url}")
    expect(card(child)).to_contain_text(f"Goes on at 127.0.0.1:{server.port}")
    child.press(card(child))
    child.page.wait_for_url(re.compile(rf"{server.port}/#/table/\w+$"))
    child.roll()
