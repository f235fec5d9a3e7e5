import re

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import until
from tests.support.playing import BOT, HERE
from tests.support.serving import serve

NO_STORAGE_NO_SOUND = """
    for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("refused", "SecurityError") } });
    window.AudioContext = class { constructor() { throw new Error("blocked") } };
"""


def lose_the_next_action(player, *, is_played):
    """The socket breaks at the next action, before the server has it or before the page has its answer."""
    passed, lost, marks = [], [], []

    def relay(page):
        server = page.connect_to_server()

        def pass_on(text, to):
            if not lost and any(mark in text for mark in marks):
                lost.append(text)
                page.close()
            else:
                to.send(text)
                passed.append(text)

        server.on_message(lambda text: pass_on(text, page))
        page.on_message(lambda text: pass_on(text, server))

    player.page.route_web_socket("**/live", relay)
    player.page.reload()
    player.sit()
    # Until the socket has brought the table, actions go by the public route.
    until(player, lambda: any('"turns"' in text for text in passed))
    player.roll()
    until(player, lambda: any('"acted"' in text for text in passed))
    marks.append('"acted"' if is_played else '"action"')
    return lost


def test_a_move_that_the_socket_loses_goes_by_the_public_route(desk, die):
    die.load(1)
    lost = lose_the_next_action(desk, is_played=False)
    desk.move(None, "b1")
    assert lost
    assert desk.turns() == ["1:@b1"]


def test_a_move_with_no_connection_is_visibly_refused_and_can_be_made_again(desk, die):
    die.load(1)
    lose_the_next_action(desk, is_played=False)
    desk.page.route("**/actions", lambda route: route.abort(), times=1)
    desk.press(desk.spot("b1"))
    expect(desk.page.get_by_role("alert")).to_contain_text("didn\N{RIGHT SINGLE QUOTATION MARK}t answer")
    desk.move(None, "b1")
    assert desk.turns() == ["1:@b1"]


def test_a_move_whose_answer_is_lost_is_applied_once(desk, die):
    die.load(1)
    lost = lose_the_next_action(desk, is_played=True)
    desk.press(desk.spot("b1"))
    expect(desk.prompt).to_contain_text("North")
    expect(desk.page.get_by_role("alert")).to_have_count(0)
    assert lost
    assert desk.turns() == ["1:@b1"]


@pytest.mark.parametrize("socket", ["blocked", "dead"])
def test_the_page_catches_up_without_a_working_socket(desk, die, socket):
    die.load(1, 1)
    desk.page.route_web_socket("**/live", lambda it: it.close() if socket == "blocked" else None)
    desk.page.reload()
    desk.sit(HERE, BOT).roll()
    desk.move(None, "b1")
    if socket == "dead":
        until(desk, lambda: len(desk.turns()) == 2)
        desk.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(desk.log).to_contain_text("Bruno rolled 1")


def test_two_tabs_on_one_seat_show_one_roll(desk, die):
    die.load(4)
    desk.sit(HERE, BOT)
    other = desk.page.context.new_page()
    other.goto(desk.page.url)
    expect(other.locator(".prompt")).to_contain_text("Your turn")
    desk.roll()
    expect(other.locator(".prompt")).to_contain_text("Spend 4 points")
    assert die.rolls == 1


def test_a_restarted_server_returns_to_the_same_game_seat_and_roll(browse, tmp_path, die):
    die.load(1)
    with serve(tmp_path, die=die) as first:
        player = browse(first.url).sit()
        player.roll()
    expect(player.page.get_by_role("alert")).to_contain_text("Check the connection")
    with serve(tmp_path, die=die, port=first.port):
        expect(player.page.get_by_role("alert")).to_have_count(0)
        player.move(None, "b1")
        assert player.turns() == ["1:@b1"]


def test_a_tab_open_across_an_upgrade_reloads_once_and_keeps_its_seat(desk):
    expect(desk.control("Play Pip")).to_be_visible()
    loads = []
    desk.page.on("load", lambda _: loads.append(1))
    about = desk.page.request.get(f"{desk.url}/api/page/about").json()
    desk.page.route("**/api/page/about", lambda route: route.fulfill(json={**about, "build": "next"}))
    with desk.page.expect_event("load"):
        desk.press("Play Pip")
    desk.roll()
    assert loads == [1]


@pytest.mark.slow
def test_play_works_without_storage_or_sound_and_with_forced_colours(browse, server, die):
    die.load(1, 1)
    player = browse(server.url, script=NO_STORAGE_NO_SOUND, forced_colors="active", color_scheme="dark")
    player.go("Play the computer")
    player.roll()
    player.move(None, "b1")
    assert player.next_step() == "Roll"
    fills = player.page.locator(".picture .top").evaluate_all("(tops) => tops.map((it) => getComputedStyle(it).fill)")
    assert set(fills) == {"rgb(242, 104, 60)", "rgb(76, 155, 240)"}


def test_damaged_storage_does_not_stop_play(browse, server):
    damage = "localStorage['omba.v1.games'] ??= '{'; localStorage['omba.v1.plan.computer'] = 'null'"
    player = browse(server.url, script=damage)
    player.go("Play the computer")
    assert player.next_step() == "Roll"


def test_a_name_stays_text_and_an_unknown_table_says_so(desk):
    name = "<img src=x onerror=alert(1)> {you} \"'"
    desk.sit({**HERE, "name": name}, HERE)
    expect(desk.prompt).to_contain_text(name)
    expect(desk.page.locator("img")).to_have_count(0)
    expect(desk.page).to_have_title(re.compile(re.escape(name)))

    desk.visit("/table/NOSUCHCODE")
    expect(desk.page.get_by_role("heading")).to_have_text("There is no table with this code.")
