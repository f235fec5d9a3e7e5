"""A match survives saving, restoring, moving, a killed browser and failing storage, whole."""

import os
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect

from omba import Position, engine
from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.indexed_db import first_move, rows, shown_turns
from tests.browser.player import PHONE, Player, catalogue, slow
from tests.browser.test_club import tables_on
from tests.browser.test_friends import confirm, open_roster, resign
from tests.browser.test_players import add, chip
from tests.browser.test_saving import restore, save
from tests.browser.visitor import LONG, NO_SERVICE_WORKER, sees, with_python
from tests.support.playing import HERE, OPEN, Visitor, client

WORDS = catalogue("en")
PIP = {"kind": "bot", "level": "pip"}
FAILING_STORAGE = """
window.failed = [];
for (const [owner, name] of [[IDBDatabase.prototype, "transaction"], [IDBFactory.prototype, "open"]]) {
    const works = owner[name];
    owner[name] = function (...values) {
        if (!window.failing) return works.apply(this, values);
        failed.push(name);
        throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
    };
}"""


@pytest.fixture
def http(server):
    with client(server.url) as http:
        yield http


def card(player):
    return player.page.locator(".game-card")


def sit(player, seat):
    player.visit(f"/table/{seat.table['id']}/{seat.token}")
    player.page.wait_for_url(re.compile(r"#/table/\w+$"))
    expect(player.headline).to_be_visible()


def begin(player):
    player.press("Play Pip")
    expect(player.main).to_have_text("Roll", timeout=LONG)
    return player


def play_a_turn(player):
    player.roll()
    first_move(player)
    expect(shown_turns(player)).to_have_count(2)


def saved(player):
    player.visit("/progress")
    return save(player)


def take_file(player, file, says="Restored", answer=None):
    player.visit("/progress")
    restore(player, file, says, answer)
    player.visit("/")
    return player


def private_link(player):
    open_roster(player)
    player.press("Move to another device")
    return player.page.get_by_label("Private link")


def move_to_server(player):
    link = private_link(player)
    player.press("Move it to the server")
    return link.input_value()


def next_game(seat):
    seat.table = seat.http.post(f"{seat.path}/rematch", headers=seat.headers).raise_for_status().json()


def play_well(seat, die):
    """To the end of the game, and with luck: the player rolls a face that has a move whenever there is one."""
    while (table := seat.wait_for_bots())["status"] != "finished":
        position = Position.parse(table["position"])
        if table["roll"]:
            seat.act("move", move=str(engine.bot("mora", 1).choose(position, table["roll"])))
            continue
        face = die(position.safe_faces(table["turn"]) or [1])
        if table["dice"] == "entered":
            seat.act("roll", face=face)
        else:
            die.load(face)
            seat.act("roll")


def win_match(seat, die):
    play_well(seat, die)
    while not seat.table["match_winner"]:
        next_game(seat)
        play_well(seat, die)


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
    a = begin(with_python(browse(club.url, phone=True, script=NO_SERVICE_WORKER)))
    resign(a)
    expect(a.prompt).to_contain_text("Pip wins this game")
    a.page.keyboard.press("Shift")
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
    win_match(seat, die)

    held = []
    a.page.route("**/stars", lambda route, _request: held.append(route))
    a.visit("/")
    expect(card(a)).to_contain_text("See how it ends")
    a.press(card(a))
    see_ending(a)
    sees(a, WORDS["end.stars.pending"])
    (request,) = held
    request.continue_()
    assert_all_stars(a)
    a.visit("/games")
    expect(a.page.locator(".history li")).to_have_count(seat.table["game"])


@pytest.mark.slow
def test_a_match_moves_only_by_a_choice_and_an_older_copy_never_hides_the_servers(browse, club):
    a = begin(with_python(browse(club.url, phone=True)))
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
    a.page.keyboard.press("Shift")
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


@pytest.mark.slow
def test_a_killed_browser_keeps_a_new_players_seat_and_event(chromium, club, tmp_path):
    def launch():
        context = chromium.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium-headless-shell") or CHROMIUM,
            args=QUIET,
            locale="en-GB",
            viewport=PHONE,
            reduced_motion="reduce",
        )
        context.pages[0].goto(club.url)
        return Player(context.pages[0], club.url, touch=False)

    child = launch()
    processes = child.page.context.browser.new_browser_cdp_session()
    add(child, "Ben")
    child.visit("/event")
    child.page.get_by_label("Name of the event").fill("Tuesday club")
    child.press("Get the code")
    child.page.locator(".code").wait_for()
    child.visit("/")
    play_a_turn(begin(with_python(child)))
    (row,) = rows(child)
    with child.page.context.expect_event("close"):
        # The storage service must not outlive the browser, or it would write what it still holds.
        for process in processes.send("SystemInfo.getProcessInfo")["processInfo"][::-1]:
            os.kill(process["id"], signal.SIGKILL)

    child = launch()
    with child.page.context:
        expect(chip(child)).to_contain_text("Ben")
        child.press(card(child))
        expect(child.main).to_have_text("Roll", timeout=LONG)
        assert rows(child) == [row]
        child.visit("/")
        child.press(child.page.get_by_role("link", name="Tuesday club"))
        expect(child.page.locator(".code")).to_be_visible()
        expect(child.control(WORDS["event.join"])).to_have_count(0)


@pytest.mark.slow
def test_storage_that_fails_for_a_while_loses_no_game(browse, club):
    child = begin(with_python(browse(club.url, phone=True, script=NO_SERVICE_WORKER + FAILING_STORAGE)))
    child.page.evaluate("window.failing = true")
    child.press("Omba")
    expect(card(child)).to_be_visible()
    child.page.wait_for_function("() => failed.filter((name) => name === 'open').length > 5")
    child.page.evaluate("window.failing = false")
    other = take_file(browse(club.url, script=NO_SERVICE_WORKER), saved(child))
    expect(card(other)).to_contain_text("Your turn")
    child.visit("/")
    child.press(card(child))
    play_a_turn(child)


@pytest.mark.slow
def test_a_site_and_a_server_on_one_host_judge_only_their_own_games(browse, server, http, site):
    child = browse(server.url, service_workers="block")
    sit(child, Visitor.host(http, HERE, {**HERE, "name": "Ben"}))
    child.page.context.route(
        "**/play/**", lambda route: route.fulfill(path=site / (route.request.url.split("/play/")[1] or "index.html"))
    )
    child.page.goto(f"{server.url}/play/")
    expect(card(child)).to_contain_text(f"Goes on at 127.0.0.1:{server.port}")
    begin(child)
    for address in (f"{server.url}/", f"{server.url}/play/"):
        child.page.goto(address)
        expect(card(child)).to_have_count(2)
    child.press(card(child).filter(has_text="Pip"))
    expect(child.main).to_have_text("Roll", timeout=LONG)
    child.press("Omba")
    child.press(card(child).filter(has_text="Ben"))
    expect(child.page).to_have_url(re.compile(rf"{server.port}/#/table/\w+$"))
    child.roll()
    child.errors[:] = [error for error in child.errors if "blocked by Playwright" not in error]


def test_a_file_restored_at_another_address_leads_to_its_games(phone, browse, server, http, start_server):
    sit(phone, Visitor.host(http, HERE, PIP))
    child = take_file(browse(start_server().url, phone=True), saved(phone), f"go on at {server.url}")
    expect(card(child)).to_contain_text(f"Goes on at 127.0.0.1:{server.port}")
    child.press(card(child))
    child.page.wait_for_url(re.compile(rf"{server.port}/#/table/\w+$"))
    child.roll()


def test_the_first_screen_follows_a_match_with_a_friend(phone, http):
    ana = Visitor.host(http, {**HERE, "name": "Ana"}, OPEN, match=3)
    sit(phone, ana.invite("Ben"))
    ana.act("resign")
    phone.control("Next game").wait_for()
    phone.press("Omba")
    expect(card(phone)).to_contain_text("Next game · 1–0")
    sees(phone, "1 game is waiting for you")
    expect(phone.page.locator(".challenge")).to_have_text("Resume · With Ana")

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
def test_a_friend_is_told_when_the_game_is_forgotten(phone, desk, http, leaver):
    ana = Visitor.host(http, {**HERE, "name": "Ana"}, OPEN)
    seats = {"Ana": ana, "Ben": ana.invite("Ben")}
    sit(phone, seats.pop(leaver))
    sit(desk, *seats.values())
    phone.press("Omba")
    expect(card(phone)).to_contain_text("turn")
    phone.press("All your games")
    phone.press("Forget these games")
    confirm(phone, "Forget them")
    expect(phone.control("Play Pip")).to_be_visible()
    expect(card(phone)).to_have_count(0)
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
