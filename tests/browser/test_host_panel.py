"""An event from the host's panel, with a player on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import games, until
from tests.support.events import Club
from tests.support.playing import client


def host_an_event(host):
    host.press("Play together")
    host.press("Host a class or club")
    host.page.get_by_label("Name of the event").fill("Class <b>4b</b>")
    host.press("Get the code")
    return host.page.locator(".code b").text_content()


def confirm(host, name):
    host.press(host.page.get_by_role("dialog").get_by_role("button", name=name, exact=True))


def moves_on_from(pupil, url):
    """The result stays for some seconds, which pass here on the pupil's installed clock once it has been seen."""
    until(pupil, lambda: any(url.endswith(game["id"]) and game.get("resultSeen") for game in games(pupil)))
    deadline = pupil.page.evaluate("Date.now()") + 20_000

    def has_moved():
        assert pupil.page.evaluate("Date.now()") < deadline, "the result stays"
        pupil.page.clock.fast_forward(500)
        return pupil.page.url != url

    until(pupil, has_moved)


@pytest.mark.slow
def test_a_host_leads_a_player_through_an_event(desk, phone, browse):
    phone.page.clock.install()
    code = host_an_event(desk)
    api = f"{desk.url}/api/events/{code.replace(' ', '').lower()}"
    phone.go("Join with a code")
    phone.page.get_by_label("The code on the host’s screen").fill(code)
    phone.press("Continue")
    phone.page.get_by_label("Your name").fill("Poo")

    # The first answer is lost, and the repeat takes no second place.
    phone.page.route("**/players", lambda route: (route.fetch(), route.abort()), times=1)
    phone.press("Join")
    phone.press("Try again")
    expect(phone.page.get_by_text("You’re in, Poo!")).to_be_visible()
    desk.page.request.post(f"{api}/players", data={"name": "Ben"})
    expect(desk.page.get_by_text("2 players have joined.")).to_be_visible()

    desk.press("Change: Poo")
    desk.page.get_by_role("dialog").get_by_label("Name").fill("Ada")
    desk.press("Rename")
    expect(phone.page.get_by_text("You’re in, Ada!")).to_be_visible()
    desk.press(desk.page.get_by_label("The door is open"))
    expect(desk.page.locator(".code")).to_have_count(0)

    # From the lesson to the board, and from the first screen after a reload.
    phone.press("Learn in 2 minutes")
    desk.press("Start round 1")
    first = f"{phone.url}/#/table/"
    phone.page.wait_for_url(f"{first}*")
    first = phone.page.url
    phone.press("Omba")
    expect(phone.control("Class <b>4b</b>")).to_be_visible()
    phone.page.reload()
    expect(phone.page).to_have_url(first)
    expect(phone.control("Undo")).to_be_visible()
    expect(phone.control("Hint")).to_have_count(0)

    desk.press("Let a bot stand in: Ben")
    expect(desk.page.get_by_text("A bot stands in")).to_be_visible()
    assert phone.next_step() == "Roll"  # The bot may have had the first turn.
    phone.press("Menu")
    expect(phone.control(phone.words["roster.title"])).to_have_count(0)
    phone.press(phone.page.get_by_role("dialog").locator(".danger"))
    confirm(phone, phone.words["resign.yes"])
    expect(desk.page.get_by_text("Game 2 of 2")).to_be_visible()
    moves_on_from(phone, first)

    desk.press("End the round now")
    confirm(desk, "End the round now")
    expect(phone.prompt).to_contain_text("The host ended this game")
    phone.press("Back to the event")
    expect(phone.page.get_by_text("You have played this round.")).to_be_visible()
    phone.press("Omba")
    expect(phone.page.locator(".game-card").first).to_contain_text("The host ended this game")
    phone.page.go_back()

    desk.press("Change: Ada")
    desk.press("Give their place back")
    spare = browse(desk.page.get_by_label("Private link").input_value(), phone=True)
    expect(spare.page.locator("[aria-current=true]")).to_contain_text("Ada")
    desk.press("Close")
    desk.press("Start round 2")
    spare.page.wait_for_url("**/table/*")
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("has moved to another device")

    desk.press("Change: Ada")
    desk.press("Remove")
    confirm(desk, "Remove")
    expect(spare.page.get_by_role("heading", level=1)).to_contain_text("The host has removed you")
    phone.press("Join as a new player")
    expect(phone.page.get_by_text("The door is closed.")).to_be_visible()

    desk.press("Finish the event")
    confirm(desk, "Finish the event")
    expect(desk.page.get_by_text("The event has finished")).to_be_visible()
    desk.press("Add a round")
    expect(desk.control("Start round 3")).to_be_visible()
    with desk.page.expect_download() as saved:
        desk.press("Save the standings (CSV)")
    assert "Ben" in saved.value.path().read_text(encoding="utf-8")

    desk.press("Move to another device")
    spare.page.goto(desk.page.get_by_label("Private link").input_value())
    spare.press("Delete the event")
    confirm(spare, "Delete")
    for host in (desk, spare):
        expect(host.page.get_by_role("heading", level=1)).to_contain_text("has been deleted")


@pytest.mark.slow
def test_a_program_is_shown_as_one_to_the_host_the_room_and_its_opponent(desk, phone):
    with client(desk.url) as http:
        club = Club.of(http, 0)
        person = club.join("Ada")
        club.join("<b>mine.py", program=True)
        shown = re.compile(r"Program \W?<b>mine\.py")
        desk.visit(f"/event/{club.event['id']}/{club.token}")
        phone.visit(f"/event/{club.event['id']}/{club.tokens[person]}")
        for player in (desk, phone):
            expect(player.page.locator(".event-rows li")).to_contain_text(["Ada", shown])
        club.begin(1)
        expect(phone.page.locator(".seats .far")).to_contain_text(shown)
        desk.visit(f"/event/{club.event['id']}/screen")
        expect(desk.page.locator(".duels")).to_contain_text(shown)
        desk.press("Standings")
        expect(desk.page.locator(".ladder:not(.accuracy)")).to_contain_text(shown)

        club.act("end_round")
        expect(phone.control("Back to the event")).to_be_visible()
        expect(phone.control("Review")).to_have_count(0)  # Nobody had a turn.


def test_namesakes_are_numbered_as_they_joined_whatever_the_standings(desk, phone):
    with client(desk.url) as http:
        club = Club.of(http, 0)
        first, second = club.join("Mia"), club.join("Mia")
        club.begin(1)
        (game,) = club.running()
        club.seated(game, "S" if game["seats"]["S"] == first else "N").attempt("resign")
        club.act("end_round")
        phone.visit(f"/event/{club.event['id']}/{club.tokens[second]}")
        expect(phone.page.locator("[aria-current=true] .who")).to_have_text("Mia (2)")
        desk.visit(f"/event/{club.event['id']}/screen")
        expect(desk.page.locator(".ladder:not(.accuracy) bdi")).to_have_text(["Mia (2)", "Mia"])
        desk.visit(f"/event/{club.event['id']}/{club.token}")
        expect(desk.page.locator(".event-rows .who bdi")).to_have_text(["Mia (2)", "Mia"])
        desk.press("Change: Mia (2)")
        expect(desk.page.get_by_role("dialog").get_by_label("Name")).to_have_value("Mia (2)")
        club.act("remove", player=first)
        expect(phone.page.locator(".event-rows .who")).to_have_text(["Mia (2)"])


def test_a_pupil_goes_home_the_partner_wins_by_forfeit_and_the_host_brings_them_back(desk, phone, browse):
    with client(desk.url) as http:
        club = Club.of(http, 0)
        event = f"/event/{club.event['id']}"
        ada = browse(f"{desk.url}/#{event}/{club.tokens[club.join('Ada')]}", phone=True)
        phone.visit(f"{event}/{club.tokens[club.join('Ben')]}")
        club.begin(1)
    for pupil in (ada, phone):
        pupil.page.wait_for_url("**/table/*")
    ada.visit(event)
    ada.press("I’m going home")
    confirm(ada, "I’m going home")
    expect(phone.page.get_by_text("By forfeit: a player has left").first).to_be_visible()
    phone.press("Back to the event")
    expect(phone.page.locator(".event-rows small")).to_have_text(["2 by forfeit", "Withdrawn"])

    desk.visit(f"{event}/{club.token}")
    desk.press("Change: Ada")
    desk.press("Bring back")
    expect(phone.page.locator(".event-rows small")).to_have_text(["2 by forfeit", ""])
