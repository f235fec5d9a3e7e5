import re

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import shown_game, until
from tests.support.playing import BOT, HERE, OPEN
from tests.support.serving import serve

ANA = {**HERE, "name": "Ana"}


def invitation(host):
    return host.page.get_by_label("Invitation link").input_value()


def take_seat(guest, name):
    guest.page.get_by_label("Your name").fill(name)
    guest.press("Take a seat")
    # The socket can show the seat as taken before the answer brings its token.
    until(guest, lambda: shown_game(guest))
    expect(guest.control("Take a seat")).to_have_count(0)
    return guest


def give_the_last_seat_to_a_bot(host):
    """Once the host has heard of everyone who has joined."""
    offer = host.page.get_by_role("button", name="Give to a bot: Open seat")
    expect(offer).to_have_count(1)
    host.press(offer)


def open_table(host, *seats, **options):
    host.sit(*seats, **options)
    expect(host.page.get_by_label("Invitation link")).to_be_visible()
    return host


def confirm(player, name):
    player.press(player.page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True))


def open_menu(player):
    """The game's own menu: the screens that come before the game have another."""
    expect(player.headline).to_be_visible()
    player.press("Menu")


def resign(player):
    open_menu(player)
    player.press("Resign")
    confirm(player, "Resign")


def open_roster(player):
    open_menu(player)
    player.press("Seats and links")


@pytest.fixture
def pair(desk, browse):
    """Ana hosts at South, and Ben has joined at North by phone."""
    guest = take_seat(browse(invitation(open_table(desk, ANA, OPEN)), phone=True), "Ben")
    expect(guest.prompt).to_contain_text("Ana")
    return desk, guest


@pytest.mark.slow
def test_friends_join_by_link_and_code_on_plain_http_and_play_a_whole_game(browse, tmp_path, die):
    with serve(tmp_path, die=die, public_url="http://omba.test") as server:
        url = f"http://omba.test:{server.port}"
        host = browse(url)
        assert not host.page.evaluate("isSecureContext")
        host.go("Invite friends")
        host.press(host.page.get_by_role("group", name="Players").get_by_label("4"))
        host.press(host.page.get_by_text("Options"))
        host.press(host.page.get_by_role("group", name="Cubes each").get_by_label("1"))
        host.press("Get the invitation")
        expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
        host.assert_accessible()
        host.press("Copy")
        expect(host.control("Copied")).to_be_visible()

        ben = browse(f"{url}/#{invitation(host).split('#')[1]}", phone=True)
        expect(ben.page.get_by_label("Your name")).to_be_visible()
        ben.assert_accessible()
        take_seat(ben, "Ben")
        mia = browse(url, phone=True)
        mia.go("Join with a code")
        mia.page.get_by_role("textbox").fill("nonsense")
        mia.press("Continue")
        expect(mia.page.get_by_role("alert")).to_contain_text("no table")
        mia.assert_accessible()
        mia.page.get_by_role("textbox").fill(host.page.locator(".code b").text_content())
        mia.press("Continue")
        mia.page.get_by_label("Your name").fill("Ben")
        mia.press("Take a seat")
        confirm(mia, "I’m someone else")
        give_the_last_seat_to_a_bot(host)
        expect(host.page.locator(".seats b")).to_have_text(["You", "Ben 1", "Ben 2", "Bruno"])

        players = {"S": host, "W": ben, "N": mia}
        for player in players.values():
            player.page.clock.install()
        while (table := host.table())["status"] != "finished":
            if mover := players.get(table["turn"]):
                mover.next_step(impatient=True)
                expect(mover.main).to_have_text(re.compile("Roll|Choose"))
                expect(mover.prompt).to_have_class(re.compile("active"))
                mover.take_step(mover.next_step())
        for seat, player in players.items():
            if seat != table["winner"]:
                expect(player.prompt).to_contain_text("You are out")
                player.press(player.main)
            player.page.clock.run_for(60_000)
            expect(player.main).to_have_text("Rematch")
            expect(player.prompt).to_contain_text("win")


def test_the_wifi_button_lets_a_phone_in_without_a_restart_and_shuts_again(browse, tmp_path):
    with serve(tmp_path, wifi_addresses=["127.0.0.2"]) as server:
        host = open_table(browse(server.url), ANA, OPEN, OPEN)
        host.press("Let phones on this Wi-Fi join")
        expect(host.page.get_by_text("firewall")).to_be_visible()
        assert invitation(host).startswith(f"http://127.0.0.2:{server.port}/#/table/")
        guest = take_seat(browse(invitation(host), phone=True), "Ben")
        guest.press("Move to another device")
        expect(guest.page.get_by_role("img", name="QR code")).to_be_visible()
        expect(guest.page.get_by_text("Close to other devices")).to_have_count(0)
        host.press("Move to another device")
        expect(host.page.get_by_role("dialog")).to_contain_text("firewall")
        expect(host.page.get_by_role("dialog")).not_to_contain_text("Close to other devices")
        host.press("Close")
        host.press("Close to other devices")
        expect(host.control("Let phones on this Wi-Fi join")).to_be_visible()
        assert invitation(host).startswith(server.url)


def test_everyone_sees_who_is_connected_and_the_title_says_whose_turn_it_is(pair, browse, die):
    host, guest = pair
    expect(host.page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    assert guest.middle("b3")["y"] > guest.middle("b1")["y"]
    watcher = browse(host.page.url)
    expect(watcher.prompt).to_contain_text("you are watching")
    die.load(1)
    host.roll()
    host.move(None, "b1")
    expect(guest.page).to_have_title("● Your turn · Omba")
    expect(watcher.log).to_contain_text("Ana rolled 1")
    guest.page.close()
    expect(host.prompt).to_contain_text("Ben is not connected")
    expect(watcher.prompt).to_contain_text("ask the host for a new link")
    host.press("Seats and links")
    expect(host.control("New link: Ben")).to_be_visible()


@pytest.mark.slow
def test_a_guest_who_was_cut_off_catches_up_and_their_roll_ends_the_offer_to_undo(pair, die):
    host, guest = pair
    die.load(1, 1)
    guest.page.context.set_offline(True)
    host.roll()
    host.move(None, "b1")
    guest.page.context.set_offline(False)
    assert guest.next_step() == "Roll"
    expect(guest.spot("b1")).to_have_accessible_name("b1, one cube: Ana")
    expect(host.control("Undo")).to_be_enabled()
    guest.roll()
    expect(host.control("Undo")).to_be_disabled()


def test_a_reissued_seat_moves_to_a_new_phone_and_the_host_moves_by_a_private_link(pair, browse):
    host, old = pair
    open_roster(host)
    host.assert_accessible()
    host.press("New link: Ben")
    confirm(host, "New link")
    link = host.page.get_by_label("Private link").input_value()
    new = browse(link, phone=True)
    expect(new.control("Undo")).to_be_visible()
    assert new.page.url == host.page.url
    expect(old.prompt).to_contain_text("This seat is no longer yours")

    host.page.reload()
    open_roster(host)
    host.press("Move to another device")
    assert browse(host.page.get_by_label("Private link").input_value()).next_step() == "Roll"


@pytest.mark.slow
def test_a_freed_seat_waits_for_someone_else_with_the_roll_kept(pair, browse, die):
    host, wrong = pair
    die.load(4)
    host.roll()
    open_roster(host)
    host.press("Free the seat: Ben")
    confirm(host, "Free the seat")
    expect(wrong.page.get_by_text("This seat is no longer yours")).to_be_visible()
    wrong.page.reload()
    expect(wrong.page.get_by_text("has removed you")).to_be_visible()
    expect(wrong.control("Take a seat")).to_have_count(0)
    take_seat(browse(invitation(host)), "Mia")
    expect(host.page.locator(".seats")).to_contain_text("Mia")
    expect(host.prompt).to_contain_text("Spend 4 points")


def test_a_bot_stands_in_until_the_player_returns(browse, tmp_path, die):
    die.load(1, 1)
    with serve(tmp_path, die=die, patience=0) as server:
        host = open_table(browse(server.url), ANA, OPEN, BOT, first="W")
        guest = take_seat(browse(invitation(host)), "Ben")
        table = guest.page.url
        guest.page.goto("about:blank")
        host.press("Let a bot stand in")
        expect(host.log).to_contain_text("The bot for Ben rolled 1")
        expect(host.page.get_by_role("img", name="A bot is standing in")).to_be_visible()
        assert host.next_step() == "Roll"
        guest.page.goto(table)
        expect(host.page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)


def test_a_rematch_takes_everyone_along_and_a_sleeper_finds_it(desk, browse):
    host = open_table(desk, ANA, OPEN, OPEN)
    link = invitation(host)
    ben, mia = (take_seat(browse(link), name) for name in ("Ben", "Mia"))
    resign(mia)
    expect(mia.log).to_contain_text("You resigned")
    mia.page.goto("about:blank")
    resign(ben)
    for player in (host, ben):
        expect(player.control("Rematch")).to_be_enabled()
    # Both are found first, since the first press takes the other player along.
    for button in [player.main.element_handle() for player in (host, ben)]:
        button.evaluate("(it) => it.click()")
    # A rematch that began only after her return would take her along unasked.
    expect(host.page.get_by_role("heading", name="Game 2")).to_be_attached()
    mia.page.goto(link)
    mia.press("Next game")
    for player in (host, ben, mia):
        expect(player.page.get_by_role("heading", name="Game 2")).to_be_attached()
    assert host.table_id == ben.table_id == mia.table_id
    assert ben.next_step() == "Roll"


@pytest.mark.slow
def test_a_host_without_a_seat_calls_a_rematch_while_one_guest_reads_and_another_reviews(desk, browse):
    host = open_table(desk, OPEN, OPEN, start=".,.,./.,SSSN,./.,.,. SN S 3")
    link = invitation(host)
    reader, reviewer = (take_seat(browse(link, phone=True), name) for name in ("Ben", "Mia"))
    expect(host.prompt.locator(".detail")).to_have_text("Waiting for Ben…")
    reader.press("Roll")
    reviewer.press("Review")
    expect(reviewer.page.locator(".chart")).to_be_visible()
    host.press("Rematch")
    for guest in (reader, reviewer):
        expect(guest.page.get_by_role("alert")).to_have_text("The next game has begun.")
    expect(reader.prompt).to_contain_text("You are out")
    reader.press("See the result")
    for guest in (reader, reviewer):
        guest.press("Next game")
    expect(host.page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    assert reviewer.next_step() == "Roll"


@pytest.mark.slow
def test_people_leave_and_join_between_games(pair, browse):
    host, ben = pair
    resign(ben)
    ben.press("Leave")
    confirm(ben, "Leave")
    expect(host.prompt).to_contain_text("Ben has left")
    expect(ben.control("Take a seat")).to_be_visible()
    expect(ben.control("Leave")).to_have_count(0)
    expect(ben.prompt).to_contain_text("be in the next game")
    host.press("Change players")
    host.press(host.page.get_by_role("group", name="Players").get_by_label("3"))
    expect(host.page.get_by_text("2 seats open")).to_be_visible()
    host.assert_accessible()
    host.press("Next game")
    take_seat(browse(invitation(host)), "Mia")
    give_the_last_seat_to_a_bot(host)
    expect(host.page.locator(".seats b")).to_have_text(["Ana", "Mia", "Bruno"])
    assert [seat["wins"] for seat in host.table()["seats"]] == [1, 0, 0]
