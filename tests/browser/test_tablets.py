"""A school's tablet passes from class to class."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.matches import saved
from tests.browser.test_players import add, new_tab, switch
from tests.browser.test_saving import unzipped
from tests.browser.test_who_plays import heading
from tests.support.events import Club, age, bearer
from tests.support.playing import client
from tests.support.serving import serve, wait_until

MINUTE = 60_000
HAS_ARRIVED = "(id) => Object.entries(localStorage).some(([key, it]) => key.endsWith('.events') && it.includes(id))"
"""Until the page has noted the pupil at their new board, it takes them there from any other screen."""


def join(tablet, club, name):
    tablet.visit(f"/event/{club.event['id']}")
    tablet.page.get_by_label("Your name").fill(name)
    tablet.press("Join")
    expect(tablet.page.get_by_text(f"You’re in, {name}!")).to_be_visible()


def maras_class(tablet, http):
    """Mara has beaten Quentin once, and their second game is on."""
    club = Club.of(http, 0, rounds=1)
    quentin = club.join("Quentin")
    join(tablet, club, "Mara")
    club.begin(1)
    expect(tablet.page.locator(".seats")).to_contain_text("Quentin")
    (game,) = club.running()
    club.seated(game, "S" if game["seats"]["S"] == quentin else "N").attempt("resign")
    tablet.press("Next game")
    tablet.page.wait_for_url(f"**/table/{club.running()[0]['table']}")
    tablet.page.wait_for_function(HAS_ARRIVED, arg=tablet.table_id)
    expect(tablet.page.locator(".seats")).to_contain_text("Quentin")
    return club


def relaunch(tablet, route="/"):
    tab = new_tab(tablet, route)
    tablet.page.close()
    tab.errors = tablet.errors
    return tab


def is_present(club):
    return next(player["present"] for player in club.look()["players"] if player["name"] == "Mara")


def results(tablet):
    tablet.visit("/games")
    return tablet.page.locator("main a[href*='/games/']")


def may_resign(tablet):
    expect(tablet.page.locator(".seats")).to_contain_text("Quentin")
    tablet.press("Menu")
    found = tablet.page.get_by_role("dialog").locator(".danger").count()
    tablet.press("Close")
    return bool(found)


@pytest.mark.slow
def test_a_new_launch_asks_on_every_way_to_the_board_and_a_reload_does_not(phone, http):
    club = maras_class(phone, http)
    board = f"/table/{phone.table_id}"
    phone.page.reload()
    assert may_resign(phone)

    tablet = relaunch(phone, board)
    for route in (board, f"/event/{club.event['id']}", "/"):
        tablet.visit(route)
        expect(heading(tablet)).to_have_text("Are you Mara?")
    tablet.page.reload()
    expect(heading(tablet)).to_have_text("Are you Mara?")
    tablet.assert_accessible()
    wait_until(lambda: not is_present(club))

    tablet.press("Yes")
    tablet.page.wait_for_url(f"**{board}")
    assert may_resign(tablet)
    wait_until(lambda: is_present(club))


@pytest.mark.slow
def test_a_long_pause_asks_but_not_of_a_pupil_who_waits_for_the_others(phone, http):
    phone.page.clock.install()
    phone.page.reload()
    club = Club.of(http, 2)
    club.begin(1)
    phone.visit(f"/event/{club.event['id']}/{club.tokens[club.join('Mara')]}")
    expect(phone.page.get_by_text("You play from the next round")).to_be_visible()
    phone.page.clock.fast_forward(15 * MINUTE)
    club.resign_all()
    expect(phone.page.locator(".event-rows li").first).to_contain_text(re.compile("[12] point"))
    phone.page.clock.run_for(200)
    phone.page.clock.fast_forward(15 * MINUTE)
    club.begin(2)
    expect(phone.page.locator(".seats")).to_be_visible()

    phone.page.clock.run_for(200)
    phone.page.clock.fast_forward(21 * MINUTE)
    expect(heading(phone)).to_have_text("Are you Mara?")
    wait_until(lambda: not is_present(club))
    phone.page.reload()
    phone.press("Yes")
    expect(phone.page.locator(".seats")).to_be_visible()


def test_a_place_from_the_last_release_learns_its_pupils_name_and_keeps_it(browse, server, http):
    club = Club.of(http, 0)
    mara = club.join("Mara")
    kept = json.dumps([{"id": club.event["id"], "token": club.tokens[mara], "name": "Class 4b", "player": mara}])
    tablet = browse(server.url, phone=True, script=f"localStorage['omba.v1.events'] ??= {json.dumps(kept)}")
    expect(heading(tablet)).to_have_text("Are you Mara?")
    tablet.page.route("**/events/**", lambda route: route.abort())
    tablet.page.reload()
    expect(heading(tablet)).to_have_text("Are you Mara?")


@pytest.mark.parametrize(
    ("way", "named"),
    [
        ("no", True),
        ("another event", False),
        pytest.param("no", False, marks=pytest.mark.slow),
        pytest.param("another event", True, marks=pytest.mark.slow),
    ],
)
def test_the_next_pupil_takes_maras_place_off_the_tablet(phone, http, way, named):
    hosted = Club.of(http, 0, name="Chess club")
    if named:
        add(phone, "Mara")
    phone.visit(f"/event/{hosted.event['id']}/{hosted.token}")
    expect(heading(phone)).to_have_text("Chess club")
    club = maras_class(phone, http)
    board = f"/table/{phone.table_id}"
    expect(results(phone)).to_have_count(1)

    if way == "no":
        tablet = relaunch(phone, board)
        tablet.press("No")
    else:
        following = Club.of(http, 0, name="Class 5a")
        tablet = relaunch(phone, f"/event/{following.event['id']}")
        join(tablet, following, "Tom")
        tablet.press("Omba")
    expect(tablet.control("Chess club")).to_be_visible()
    expect(tablet.control("Class 4b")).to_have_count(0)
    expect(tablet.page.locator(".game-card")).to_have_count(0)
    tablet.visit(board)
    assert not may_resign(tablet)
    if named:
        expect(results(tablet)).to_contain_text(["Quentin"])
    else:
        results(tablet)
        expect(tablet.page.get_by_text(tablet.words["history.empty"])).to_be_visible()
    tablet.visit(f"/event/{club.event['id']}")
    expect(tablet.page.get_by_label("Your name")).to_have_value("Mara" if named else "")

    if named:
        http.delete(club.path, headers=bearer(club.token)).raise_for_status()
        expect(results(tablet)).to_have_count(1)
        tablet.page.reload()
        expect(results(tablet)).not_to_contain_text("Quentin")


def test_back_finds_no_name_that_the_earlier_pupil_typed(phone, http):
    club = Club.of(http, 0)
    join(phone, club, "Mara")
    join(phone, Club.of(http, 0), "Tom")
    phone.page.go_back()
    expect(phone.page).to_have_url(f"{phone.url}/#/event/{club.event['id']}")
    expect(phone.page.get_by_label("Your name")).to_have_value("")


@pytest.mark.slow
def test_a_deleted_event_takes_its_names_from_a_player_who_is_not_playing(phone, http):
    phone.page.clock.install()
    phone.page.reload()
    add(phone, "Mara")
    club = maras_class(phone, http)
    club.act("finish")
    phone.press("Back to the event")
    expect(phone.page.get_by_text("The event has finished")).to_be_visible()
    expect(results(phone).last).to_contain_text("Quentin")
    add(phone, "Ben")
    phone.page.context.set_offline(True)
    phone.page.clock.fast_forward(14 * 24 * 60 * MINUTE)
    http.delete(club.path, headers=bearer(club.token)).raise_for_status()
    with phone.page.expect_response("**/events/*/me"):
        phone.page.context.set_offline(False)
    phone.page.route("**/events/**", lambda route: route.abort())

    switch(phone, "Mara")
    expect(results(phone).last).to_contain_text("Won")
    expect(phone.page.locator("main")).not_to_contain_text("Quentin")
    phone.visit("/")
    expect(heading(phone)).to_have_text(phone.words["home.motto"])
    expect(phone.page.locator("main")).not_to_contain_text("Back to the event")
    expect(phone.page.locator(".game-card")).to_have_count(0)
    text = b"".join(unzipped(saved(phone)).values())
    assert b"Mara" in text
    assert b"Quentin" not in text


def test_a_board_that_is_open_when_its_event_is_deleted_gives_way(phone, http):
    club = maras_class(phone, http)
    http.delete(club.path, headers=bearer(club.token)).raise_for_status()
    expect(heading(phone)).to_contain_text("has been deleted")
    expect(results(phone)).to_have_count(1)
    expect(results(phone)).not_to_contain_text("Quentin")


def test_only_its_own_server_says_that_an_event_is_deleted(browse, server):
    elsewhere = {"id": "a" * 10, "token": "a", "name": "Away", "player": "p1", "home": "https://school.test"}
    hosted = {"id": "b" * 10, "token": "b", "name": "Hosted", "player": None}
    deleted = {"id": "c" * 10, "token": "c", "name": "Deleted", "player": "p1"}
    kept = json.dumps([{**place, "finishedAt": 1} for place in (elsewhere, hosted, deleted)])
    tablet = browse(server.url, script=f"localStorage['omba.v1.events'] ??= {json.dumps(kept)}")
    tablet.page.wait_for_load_state("networkidle")
    expect(tablet.control("Deleted")).to_have_count(0)
    for name in ("Away", "Hosted"):
        expect(tablet.control(name)).to_be_visible()


def test_tablets_that_ask_after_deleted_events_do_not_keep_a_class_from_joining(tmp_path):
    with serve(tmp_path, unknown_id_rate="3/hour") as server, client(server.url) as http:
        asked = [http.get(f"/api/page/events/{it * 10}/me", headers=bearer("old")).status_code for it in "acde"]
        assert asked == [404, 404, 404, 429]
        assert Club.of(http, 1).look()["players"]
        assert http.get("/api/events/bbbbbbbbbb").status_code == 404


@pytest.mark.slow
def test_a_pupil_who_was_removed_meanwhile_is_told_so_by_a_locked_event(phone, server, http):
    club = Club.of(http, 0)
    join(phone, club, "Mara")
    phone.page.goto("about:blank")
    club.act("remove", player="p1")
    age(server, club, 25)
    phone.visit(f"/event/{club.event['id']}")
    expect(heading(phone)).to_contain_text("The host has removed you")
