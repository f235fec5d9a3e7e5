"""A whole class in real browsers: a host, a projector and three players."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, WIDE, catalogue
from tests.browser.test_friends import resign
from tests.browser.test_host_panel import confirm, host_an_event, moves_on_from
from tests.browser.test_saving import restore, save
from tests.support.events import Club, age
from tests.support.playing import client
from tests.support.serving import serve

WALL = {"width": 1280, "height": 720}


def join(browse, link, name):
    pupil = browse(link, phone=True)
    pupil.page.get_by_label("Your name").fill(name)
    pupil.press_twice("Join")
    pupil.page.locator("[aria-current=true]").wait_for()
    return pupil


def test_a_class_goes_from_the_code_to_the_podium(desk, browse, server, die):
    code = host_an_event(desk)
    link = desk.page.url
    wall = browse(f"{link}/screen", viewport=WALL)
    expect(wall.page.locator(".way-in b")).to_have_text(code)
    pupils = {name: join(browse, link, name) for name in ("Ada", "Ben", "Cleo")}
    expect(wall.page.locator(".ladder li")).to_have_text(list(pupils))

    # Ada is at a puzzle when the round starts, and Ben's tablet has no network.
    pupils["Ada"].press("Puzzles")
    pupils["Ben"].page.context.set_offline(True)
    desk.press_twice("Start round 1")
    expect(wall.page.locator(".duels li")).to_have_count(2)
    pupils["Ben"].page.context.set_offline(False)
    for pupil in pupils.values():
        pupil.page.wait_for_url("**/table/*")
    desk.press_twice("Add a round")
    expect(wall.page.get_by_role("heading", name="Round 1 of 4")).to_be_visible()

    with client(server.url) as http:
        event = http.get(f"/api/events/{link.split('/')[-1]}").json()
    by_id = {it["id"]: it["name"] for it in event["players"]}
    (seats,) = [it["games"][0]["seats"] for it in event["pairings"] if None not in it["games"][0]["seats"].values()]
    loser, winner = pupils[by_id[seats["S"]]], pupils[by_id[seats["N"]]]
    board = wall.page.locator(".duels li", has_text=by_id[seats["N"]])
    empty = board.locator(".picture").inner_html()
    die.load(1)
    loser.roll()
    loser.move(None, "b1")
    expect(board.locator(".to-play")).to_contain_text(by_id[seats["N"]])
    assert board.locator(".picture").inner_html() != empty
    wall.assert_accessible()
    assert wall.scrolls() == (False, False)

    # The pair's next game begins on the server at once, which must not give this one's end away.
    first = loser.page.url
    for pupil in (loser, winner):
        pupil.page.clock.install()
    die.load(4, 1)
    winner.roll()
    winner.move(None, "b1")
    loser.press("Roll")
    expect(loser.main).to_have_text("See the result")
    assert not loser.page.get_by_text(loser.words["result.begun"]).count()
    loser.press("See the result")
    for pupil in (loser, winner):
        moves_on_from(pupil, first)
    resign(loser)
    expect(board.locator("b")).to_have_text(["2", "0"])
    desk.press("Finish the event")
    confirm(desk, "Finish the event")
    expect(wall.page.locator(".podium bdi")).to_have_text([by_id[seats["N"]]])
    winner.press("Back to the event")
    expect(winner.page.get_by_text("Your place: 1 of 3")).to_be_visible()
    winner.press("See the podium")
    expect(winner.page.locator(".podium")).to_contain_text("Points: 2")
    assert "token" not in wall.page.evaluate("JSON.stringify({ ...localStorage })")

    desk.press("Delete the event")
    confirm(desk, "Delete")
    expect(wall.page.get_by_role("heading", level=1)).to_contain_text("There is no event with this code")
    expect(loser.page.get_by_role("heading", level=1)).to_contain_text("has been deleted")


@pytest.mark.slow
def test_a_saved_file_brings_a_host_back_to_the_desk(desk, phone):
    host_an_event(desk)
    desk.visit("/progress")
    saved = save(desk)
    phone.visit("/progress")
    for _ in range(2):
        restore(phone, saved, "Restored 1 player")
    phone.press("Omba")
    phone.press(phone.page.get_by_role("link", name="Class <b>4b</b>"))
    phone.press(phone.page.get_by_label("The door is open"))
    desk.page.go_back()
    expect(desk.page.get_by_label("The door is open")).not_to_be_checked()


def test_the_desk_leads_to_a_lesson_of_two_pages_and_the_podium_gives_a_long_name_whole(browse, server):
    with client(server.url) as http:
        club = Club.of(http, 0)
        for name in ("Maximilian-Alexander von Hohenstein", "Wilhelmina Featherstonehaugh"):
            club.join(name)
        club.begin(1)
        (game,) = club.running()
        while (table := club.seated(game, "S").table)["status"] != "finished":
            club.seated(game, table["turn"]).step()
        host = browse(f"{server.url}/#/event/{club.event['id']}/{club.token}", locale="de")
        host.press(catalogue("de")["desk.lesson"])
        host.page.locator(".tallies").wait_for(timeout=60_000)
        assert len(re.findall(rb"/Type /Page\b", host.page.pdf(format="Letter"))) == 2
        starters = host.page.locator(".class-chart").nth(1)
        starters.locator("li > span").last.evaluate("(label) => label.append(' in words that wrap')")
        first, second = (scale.bounding_box() for scale in starters.locator("li > div").all())
        assert (first["y"], first["height"]) == (second["y"], second["height"])
        club.act("finish")
    host.visit(f"/event/{club.event['id']}/screen")
    for size in (WIDE, PHONE):
        host.page.set_viewport_size(size)
        assert host.page.locator(".podium bdi").evaluate("(it) => it.scrollWidth <= it.clientWidth")

    # The blank sheet keeps the answer to its guess for the teacher.
    host.visit("/class-lesson")
    expect(host.page.get_by_role("main")).to_contain_text("58,1")
    expect(host.page.locator(".sheet")).not_to_contain_text("58")


def test_a_quiet_event_opens_only_for_those_with_a_place(desk, browse, server):
    with client(server.url) as http:
        club = Club.of(http, 2)
        table = club.begin(1)[0]["games"][0]["table"]
    age(server, club, 25)
    event = f"/event/{club.event['id']}"
    for path in (event, f"/table/{table}", f"{event}/screen"):
        desk.visit(path)
        expect(desk.page.get_by_role("heading", level=1)).to_contain_text("closed to visitors")
    desk.visit(f"{event}/{club.token}")
    expect(desk.page.get_by_label("The door is open")).not_to_be_checked()
    desk.visit(f"{event}/screen")
    expect(desk.page.locator(".duels li .picture")).to_have_count(1)
    desk.visit(f"/table/{table}")
    expect(desk.page.get_by_text("Pupil 1").first).to_be_visible()
    pupil = browse(f"{server.url}/#{event}/{club.tokens['p1']}", phone=True)
    pupil.page.wait_for_url(f"**/table/{table}")
    expect(pupil.page.get_by_text("Pupil 1").first).to_be_visible()


CUT = """() => [...document.querySelectorAll('.projector bdi')].filter((name) =>
    name.scrollWidth > name.clientWidth || name.getBoundingClientRect().bottom > innerHeight
).map((it) => it.textContent)"""
LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release: () => locks-- })"


def test_the_projector_stays_awake_and_shows_long_names_whole(browse, server):
    with client(server.url) as http:
        club = Club.of(http, 0)
        for letter in "abcdeghkmnopqsuw":
            club.join(f"Christopher{letter}")
            club.join(f"Mohammed{letter}")
        club.begin(1)
    wall = browse(f"{server.url}/#/event/{club.event['id']}/screen", viewport=WALL, script=LOCKS)
    wall.page.wait_for_function("() => locks === 1")
    for view, count in [("Boards", 16), ("Next page", 16), ("Standings", 32), ("Code", 32)]:
        wall.page.get_by_role("button", name=view).click()
        expect(wall.page.locator("bdi")).to_have_count(count)
        for size in (WALL, {"width": 1024, "height": 768}):
            wall.page.set_viewport_size(size)
            assert wall.page.evaluate(CUT) == []
    wall.page.get_by_role("link", name="Omba").click()
    wall.page.wait_for_function("() => locks === 0")


def test_the_hosts_own_projector_hides_a_removed_name(browse, server):
    with client(server.url) as http:
        club = Club.of(http, 1)
        rude = club.join("Stinky")
        club.join("Ada")
        club.join("Ben")
        club.begin(1)
        club.act("remove", player=rude)
    host = browse(f"{server.url}/#/event/{club.event['id']}/{club.token}")
    host.page.locator(".desk").wait_for()
    host.visit(f"/event/{club.event['id']}/screen")
    expect(host.page.locator(".duels")).to_contain_text("Removed player")
    expect(host.page.locator("body")).not_to_contain_text("Stinky")


def test_the_projector_shows_only_an_address_that_tablets_can_open(browse, tmp_path):
    with serve(tmp_path, wifi_addresses=["127.0.0.2", "127.0.0.3"]) as server:
        host = browse(server.url)
        host_an_event(host)
        wall = browse(f"{host.page.url}/screen", clock=True)
        way = wall.page.locator(".way-in p")
        expect(way).to_contain_text("First the host presses")
        host.press("Let phones on this Wi-Fi join")
        host.page.locator(".qr img").wait_for()
        wall.page.clock.fast_forward(10_000)
        expect(way).to_contain_text("Join at 127.0.0.2")
        wall.page.get_by_label("Try another address").select_option(index=1)
        expect(way).to_contain_text("Join at 127.0.0.3")


def test_a_latecomer_is_told_and_a_german_host_gets_semicolons(browse, server):
    with client(server.url) as http:
        club = Club.of(http, 2, rounds=1)
        club.begin(1)
    link = f"{server.url}/#/event/{club.event['id']}"
    stage = join(browse, link, "Cleo").page.locator(".event-stage")
    expect(stage).to_contain_text("you won’t play")
    expect(stage).not_to_contain_text("Your place")  # Nobody has scored yet.
    german = "Object.defineProperty(navigator, 'language', { value: 'de-DE' })"
    desk = browse(f"{link}/{club.token}", script=german)
    with desk.page.expect_request("**/standings.csv?separator=semicolon"):
        desk.press(catalogue("en")["desk.save.standings"])
