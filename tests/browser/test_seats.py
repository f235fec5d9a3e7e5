"""Nobody is stranded, or seated twice."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import matches, until
from tests.browser.matches import see_result
from tests.browser.test_friends import ANA, confirm, invitation, open_roster, open_table, resign, take_seat
from tests.support.playing import HERE, OPEN


def trio(desk, browse):
    link = invitation(open_table(desk, ANA, OPEN, OPEN))
    return [take_seat(browse(link, phone=True), name) for name in ("Ben", "Mia")]


@pytest.mark.slow
def test_a_guest_goes_on_with_a_bot_when_another_leaves_and_the_host_is_away(desk, browse):
    ben, mia = trio(desk, browse)
    desk.page.goto("about:blank")
    open_roster(mia)
    mia.press("Leave: Mia")
    confirm(mia, "Leave")
    expect(mia.page.get_by_text("The game waits")).to_be_visible()
    expect(ben.prompt).to_contain_text("Mia left the table")
    expect(ben.spot("b2")).to_be_visible()
    ben.assert_accessible()
    ben.press("Go on with a bot")
    expect(ben.page.locator(".seats b")).to_have_text(["Ana", "Ben", "Bruno"])


@pytest.mark.slow
def test_a_lost_answer_and_a_second_browser_take_no_second_seat(desk, browse):
    link = invitation(open_table(desk, ANA, OPEN, OPEN))
    anna = browse(f"{link}).", phone=True)
    anna.page.route("**/seats", lambda route: (route.fetch(), route.abort()), times=1)
    take_seat_button = anna.control("Take a seat")
    anna.page.get_by_label("Your name").fill("Anna")
    anna.press(take_seat_button)
    expect(anna.page.get_by_role("heading", name="You have a seat")).to_be_visible()
    assert [seat["kind"] for seat in desk.table()["seats"]] == ["here", "guest", "open"]

    anna.page.goto("about:blank")
    again = browse(f"{link}?x=1", phone=True)
    expect(again.page.get_by_text("Are you Anna?")).to_be_visible()
    again.page.get_by_label("Your name").fill("anna")
    again.press("Take a seat")
    confirm(again, "Yes, that’s me")
    expect(again.page.get_by_role("dialog")).to_contain_text("you have a seat already")

    desk.press("New link: Anna")
    confirm(desk, "New link")
    private = desk.page.get_by_label("Private link").input_value()
    confirm(again, "I’m someone else")
    expect(desk.page.locator(".seats")).to_be_attached()
    expect(desk.page.get_by_label("Private link")).to_have_value(private)

    anna.page.goto(link.split("#")[0] + "#/join")
    anna.page.get_by_role("textbox").fill(f"Here: {private}.")
    anna.press("Continue")
    expect(anna.control("Undo")).to_be_visible()


@pytest.mark.slow
def test_one_device_seats_a_person_between_games_and_in_a_freed_seat(phone):
    phone.sit(ANA, HERE)
    open_roster(phone)
    phone.press("Free the seat: North")
    confirm(phone, "Free the seat")
    phone.press("Play here: Open seat")
    phone.page.get_by_role("dialog").get_by_role("textbox").fill("Cy")
    phone.assert_accessible()
    confirm(phone, "Play here")
    expect(phone.page.locator(".seats b")).to_have_text(["Ana", "Cy"])
    phone.press("Menu")
    phone.press(phone.page.get_by_role("dialog").locator(".danger").last)
    confirm(phone, "Resign")
    phone.press("Change players")
    phone.press(phone.page.get_by_role("group", name="Players").get_by_label("3"))
    phone.page.get_by_role("dialog").get_by_role("textbox").fill("Di")
    phone.press("Next game")
    expect(phone.page.locator(".seats b")).to_have_text(["Ana", "Cy", "Di"])
    assert [seat["wins"] for seat in phone.table()["seats"]] == [1, 0, 0]


@pytest.mark.slow
def test_the_rest_play_on_as_fewer_and_the_host_hears_that_the_changes_came_late(desk, browse):
    ben, mia = trio(desk, browse)
    resign(mia)
    expect(ben.log).to_contain_text("Mia resigned")
    resign(ben)
    mia.press("Leave")
    confirm(mia, "Leave")
    expect(ben.prompt).to_contain_text("Mia has left")
    desk.press("Change players")
    ben.press("Rematch")
    expect(desk.page.get_by_role("dialog")).to_contain_text("your changes weren’t made")
    expect(ben.page.locator(".seats b")).to_have_text(["Ana", "Ben"])


@pytest.mark.slow
def test_a_seat_is_given_by_link_and_a_rematch_finds_its_player_at_the_rules(desk, browse):
    open_table(desk, ANA, OPEN)
    desk.press("Give by link: Open seat")
    desk.page.get_by_role("dialog").get_by_role("textbox").fill("Ben")
    confirm(desk, "Give by link")
    ben = browse(desk.page.get_by_label("Private link").input_value(), phone=True)
    desk.press("Close")
    resign(ben)
    expect(ben.control("Rematch")).to_be_visible()
    see_result(ben)
    ben.page.evaluate("location.hash = '#/rules'")
    desk.press("Rematch")
    expect(ben.page.get_by_role("alert")).to_have_text("The next game has begun.")
    ben.assert_accessible()
    ben.press("Next game")
    assert ben.next_step() == "Roll"


@pytest.mark.slow
def test_deleted_games_leave_the_list_and_are_not_asked_for_again(desk, server):
    deleted = [(desk.sit().table_id,) for _ in range(3)]
    desk.press("Omba")
    expect(desk.page.locator(".game-card")).to_have_count(3)
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executemany("DELETE FROM omba_tables WHERE id = ?", deleted)
    desk.page.reload()
    until(desk, lambda: [match.get("unseated") for match in matches(desk)] == ["gone"] * 3)
    asked = []
    desk.page.on("request", lambda request: asked.append(f"{request.url} {request.post_data}"))
    desk.page.reload(wait_until="networkidle")
    expect(desk.page.get_by_role("region", name="Your games")).to_have_count(0)
    assert not [request for request in asked for (table_id,) in deleted if table_id in request]
