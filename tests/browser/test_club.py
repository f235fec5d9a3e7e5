"""The site and a server: none, one elsewhere, or the one that serves it."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import first_move, rows, shown_turns, until
from tests.browser.player import catalogue
from tests.browser.test_friends import confirm, invitation, open_roster, resign, take_seat
from tests.browser.visitor import NO_PYTHON, NO_SERVICE_WORKER, sees, with_python
from tests.support.by_sight import READY
from tests.support.playing import BOT, HERE
from tests.support.static_host import StaticHost

WORDS = catalogue("en")


def begin(child):
    with_python(child).go("Change")
    child.start_one_game()
    expect(child.main).to_have_text("Roll", timeout=90_000)
    return child


def tables_on(server):
    with closing(sqlite3.connect(server.database)) as database:
        return {table_id for (table_id,) in database.execute("SELECT id FROM omba_tables")}


def test_without_a_server_nothing_leads_to_one_and_one_sentence_explains(browse, site):
    with StaticHost({"/": site}) as host:
        child = browse(f"{host.url}/", phone=True, script=NO_SERVICE_WORKER)
        page, sentence = child.page, child.page.get_by_text(WORDS["invite.noServer"])
        expect(page.get_by_text("Take turns here")).to_be_visible()
        for route in "/together", "/setup/friends", "/join", "/event", "/event/abcdefghij", "/event/abcdefghij/screen":
            child.visit(route)
            expect(sentence).to_be_visible()
            expect(page.get_by_role("main").get_by_role("link")).to_have_text(["On this device"])
        child.assert_accessible()
        child.press("Omba")
        begin(child).press("Menu")
        child.press("Seats")
        expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("link|Invite|device"))
        child.press("Free the seat: Pip")
        confirm(child, "Free the seat")
        expect(page.get_by_role("heading", level=1)).to_have_text("A seat is open.")
        expect(page.get_by_role("main")).not_to_contain_text(re.compile("link|Invite|server"))
        child.visit("/table/abcdefghij")
        expect(sentence).to_be_visible()


def test_the_ways_to_friends_lead_to_the_server_that_the_site_names(browse, site, server, tmp_path):
    page = shutil.copytree(site, tmp_path / "site") / "index.html"
    page.write_text(re.sub(r'(name="omba-server" content=")', rf"\g<1>{server.url}/", page.read_text("utf-8")), "utf-8")
    with StaticHost({"/": page.parent}) as host:
        child = browse(f"{host.url}/", phone=True, script=NO_PYTHON)
        child.press("Play together")
        ways = {"Invite friends": "/setup/friends", "Join with a code": "/join", "Host a class or club": "/event"}
        for way, route in ways.items():
            child.press(way)
            expect(child.page).to_have_url(f"{server.url}/#{route}")
            child.page.go_back()
            # Playwright stops waiting at any change of history, and a page that is starting makes one.
            child.page.wait_for_url(f"{host.url}/**")
            expect(child.control(way)).to_be_visible()
        child.press("Rules")
        child.press("Back")  # The script of all the later screens has arrived.
        child.page.context.set_offline(True)
        child.press("Invite friends")
        expect(child.control(f"Go to 127.0.0.1:{server.port}")).to_be_visible()
        child.assert_accessible()


def hold_python(child):
    """Returns what lets the download go on."""
    held = []

    def hold(route):
        held.append(route)

    child.page.context.route("**/python-core-*", hold)

    def release():
        until(child, lambda: held)
        child.page.context.unroute("**/python-core-*")

    return release


def test_a_game_is_played_on_the_server_until_python_arrives_and_then_comes_into_the_browser(browse, club):
    child = browse("about:blank", phone=True)
    child.url = club.url
    release = hold_python(child)
    child.visit("/")
    child.go("Play the computer")
    child.roll()
    expect(child.main).to_contain_text("Choose")
    served = child.table()
    assert (rows(child), tables_on(club)) == ([], {served["id"]})

    release()
    until(child, lambda: rows(child))
    assert ([row["roll"] for row in rows(child)], tables_on(club)) == ([served["roll"]], set())
    child.page.context.set_offline(True)
    first_move(child)
    expect(shown_turns(child)).to_have_count(2)
    child.visit("/")
    sees(child, READY)


@pytest.mark.slow
def test_without_a_server_the_wait_for_a_game_offers_the_lesson(browse, site):
    with StaticHost({"/": site}) as host:
        child = browse("about:blank", phone=True)
        child.url = host.url
        release = hold_python(child)
        child.visit("/")
        child.go("Play the computer")
        wait = child.page.locator(".download-wait")
        expect(wait.get_by_role("progressbar")).to_be_visible()
        child.assert_accessible()
        child.press(wait.get_by_role("link", name=WORDS["lesson.title"]))
        expect(wait).to_have_count(0)
        release()
        child.page.evaluate("ombaHost.about()")
        assert (child.page.url, rows(child)) == (f"{host.url}/#/lesson", [])


def test_a_game_costs_the_server_nothing_until_it_moves_to_another_device(browse, club):
    child = browse(club.url, phone=True)
    asked = set()
    child.page.on("request", lambda request: asked.update(re.findall("/api/.*", request.url)))
    child.page.on("websocket", lambda socket: asked.add(socket.url))
    begin(child).roll()
    first_move(child)
    expect(shown_turns(child)).to_have_count(2)
    assert asked <= {"/api/page/about"}
    assert not tables_on(club)
    (row,) = rows(child)

    open_roster(child)
    child.press("Move to another device")
    expect(child.page.get_by_text(WORDS["move.detail"])).to_be_visible()
    child.assert_accessible()
    assert not tables_on(club)
    child.press("Move it to the server")
    link = child.page.get_by_label("Private link").input_value()
    child.assert_accessible()
    assert (rows(child), tables_on(club)) == ([], {row["id"]})
    other = browse(link)
    expect(shown_turns(other)).to_have_count(2)
    assert other.turns() == row["turns"].split()
    resign(other)
    expect(child.headline).to_contain_text("Pip wins!")


@pytest.mark.slow
def test_a_friend_is_invited_to_a_series_which_keeps_its_score_and_goes_on_at_the_server(browse, club):
    child = begin(browse(club.url, phone=True, script=NO_SERVICE_WORKER))
    first = child.table_id
    resign(child)
    child.press("Change players")
    child.press(child.page.get_by_role("group", name="Players").get_by_label("3"))
    child.page.get_by_role("dialog").get_by_role("combobox").select_option("open")
    confirm(child, "Next game")
    child.press("Move it to the server")
    link = invitation(child)
    child.assert_accessible()
    assert ([row["id"] for row in rows(child)], tables_on(club)) == ([first], {child.table_id})

    friend = take_seat(browse(link), "Ben")
    expect(child.page.locator(".seats b")).to_have_text(["You", "Pip", "Ben"])
    table = friend.table()
    assert (table["game"], [seat["wins"] for seat in table["seats"]]) == (2, [0, 1, 0])

    child.visit(f"/table/{first}")
    expect(child.main).to_have_text("Next game")
    open_roster(child)
    child.press(child.page.get_by_text("Invite someone to watch"))
    child.press("Move it to the server")
    watcher = browse(invitation(child))
    watcher.press("Next game")
    expect(watcher.page).to_have_url(link)


@pytest.mark.slow
def test_a_game_that_cannot_reach_the_server_stays_in_the_browser_until_it_can(browse, club):
    child = begin(browse(club.url, phone=True, script=NO_SERVICE_WORKER))
    child.page.route("**/api/page/tables", lambda route: (route.fetch(), route.abort()))
    open_roster(child)
    child.press("Move to another device")
    child.press("Move it to the server")
    expect(child.page.get_by_text(WORDS["problem.offline"])).to_be_visible()
    for _dialog in range(2):
        confirm(child, "Close")
    child.roll()
    (row,) = rows(child)
    child.page.unroute("**/api/page/tables")
    open_roster(child)
    child.press("Move to another device")
    child.press("Move it to the server")
    expect(child.page.get_by_label("Private link")).to_be_visible()
    assert (rows(child), child.table()["roll"]) == ([], row["roll"])


@pytest.mark.slow
def test_a_game_on_the_server_goes_on_there_and_so_does_its_rematch(browse, club):
    child = browse(club.url, script=NO_PYTHON + NO_SERVICE_WORKER).sit(HERE, BOT)
    first = child.table_id
    child.roll()
    first_move(child)
    expect(shown_turns(child)).to_have_count(2)
    resign(child)
    child.press("Rematch")
    expect(child.page.get_by_role("heading", name="Game 2")).to_be_attached()
    assert (rows(child), tables_on(club)) == ([], {first, child.table_id})
