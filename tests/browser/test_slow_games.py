"""Friends who play a move a day."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import SMALLEST, unreadable
from tests.browser.test_players import add
from tests.server.test_matches import go_on
from tests.support.playing import BOT, HERE, OPEN, Visitor, client

BADGE = "navigator.setAppBadge = async (count) => { window.badge = count }"
CLOCK_A_WEEK_AHEAD = "{ const now = Date.now; Date.now = () => now() + 7 * 86_400_000 }"
THREE_DAYS = "The table waits 3 days more. Then a bot may stand in."


def test_the_host_chooses_how_long_to_wait_and_the_table_says_so(phone, server):
    for choice, seconds, words in [
        ("30 days", 2_592_000, "Longest wait for a move: 30 days."),
        ("As long as it takes", None, "No bot stands in."),
    ]:
        phone.visit("/setup/friends")
        phone.page.get_by_label("Longest wait for a move").select_option(label=choice)
        expect(phone.page.locator(".patience input:checked")).to_have_count(0)
        phone.press("Get the invitation")
        expect(phone.page.get_by_role("region", name=phone.words["table.seats"])).to_contain_text(words)
        with client(server.url) as http:
            assert http.get(f"/api/tables/{phone.table_id}").json()["patience"] == seconds


@pytest.mark.slow
def test_the_first_screen_follows_the_games_that_wait_for_you(browse, server):
    with client(server.url) as http:
        hosts = [
            Visitor.host(http, {**HERE, "name": name}, OPEN, match=3, patience=2_592_000) for name in ("Ben", "Ana")
        ]
        ben, ana = hosts
        mine = [host.invite("Cleo") for host in hosts]
        games = [{"id": it.table["id"], "token": it.token, "seen": 0, "finished": False} for it in mine]
        games.append({"id": "a" * 10, "token": "deleted", "seen": 0, "finished": False})
        keep = f"localStorage['omba.v1.games'] ??= {json.dumps(json.dumps(games))}"
        cleo = browse(server.url, phone=True, script=f"{BADGE}; {keep}")
        page, cards = cleo.page, cleo.page.locator(".game-card")
        expect(cards).to_contain_text(["With Ana", "With Ben"])
        page.wait_for_function("() => window.badge === 0")
        asked = []
        page.on("request", lambda request: asked.append(request.url))

        ben.step(), ben.step()
        expect(cards).to_contain_text(["With BenYour turn", "With Ana"])
        page.wait_for_function("() => window.badge === 1")
        resigned = ana.act("resign")["id"]
        # Until the record is kept, each further change would fetch it again.
        expect(cards.filter(has_text="Ana")).to_contain_text("See how it ends")
        go_on(ana)
        expect(page.get_by_text("2 games are waiting for you")).to_be_visible()
        expect(cards).to_contain_text(["With AnaYour turn · 1–0", "With BenYour turn"])
        page.wait_for_function("() => window.badge === 2")
        # Only the finished game is fetched, to be kept.
        assert [url for url in asked if "/tables/" in url] == [f"{server.url}/api/tables/{resigned}/record"]
        cleo.assert_accessible()

        cleo.press(cards.first)
        page.wait_for_url(f"**/{ana.table['id']}")
        assert cleo.next_step() == "Roll"
        cleo_there = Visitor(http, mine[1].token, ana.table)
        cleo_there.step(), cleo_there.step()
        page.wait_for_function("() => window.badge === 1")
        expect(cleo.prompt).to_contain_text("Ana")
        expect(cleo.control("Let a bot stand in")).to_have_count(0)
        cleo.visit("/")
        expect(cards).to_contain_text(["With Ben", "With Ana"])
        expect(cards).to_have_count(2)


@pytest.mark.slow
def test_a_friend_who_is_yet_to_come_or_away_is_no_fault(phone, server):
    phone.sit(HERE, OPEN, patience=86_400)
    address = f"/api/tables/{phone.table_id}"
    phone.press("Omba")
    card = phone.page.locator(".game-card")
    expect(card).to_contain_text("Invite friendsWaiting for players")
    with client(server.url) as http:
        Visitor(http, None, http.get(address).json()).invite("Ben")
    expect(card).to_contain_text("With Ben")
    phone.press(card)
    if phone.table()["turn"] == "S":
        phone.roll()
        phone.take_step("move")
    expect(phone.prompt).to_contain_text("Ben is away. The game is saved", timeout=60_000)


def test_a_move_a_day_says_how_long_it_waits_and_passes_the_link_on(browse, start_server):
    server = start_server(public_url="http://omba.test/")
    ada = browse(server.url.replace("127.0.0.1", "omba.test"), phone=True, script=CLOCK_A_WEEK_AHEAD)
    ada.visit("/setup/friends")
    ada.press(ada.page.get_by_label("A move a day"))
    expect(ada.page.locator(".patience")).to_contain_text("you can miss a day")
    ada.press("Get the invitation")
    link = ada.page.get_by_label("Invitation link").input_value()
    with client(server.url) as http:
        Visitor(http, None, {"id": ada.table_id}).invite("Ben")
    expect(ada.prompt).to_contain_text(THREE_DAYS)
    expect(ada.control("Tell Ben")).to_have_count(0)
    ada.roll()
    ada.take_step("move")
    expect(ada.control("Tell Ben")).to_be_visible()
    expect(ada.control("Notify me")).to_have_count(0)
    ada.page.reload()
    expect(ada.prompt).to_contain_text(THREE_DAYS)
    assert ada.scrolls() == (False, False)
    ada.assert_accessible()

    # Plain HTTP has neither a share sheet nor the clipboard's interface.
    ada.page.evaluate("addEventListener('copy', () => { window.copied = String(getSelection()) })")
    ada.press("Tell Ben")
    expect(ada.control("Copied")).to_be_visible()
    assert ada.page.evaluate("copied") == link
    ada.press("Close")
    ada.page.evaluate("navigator.share = async (data) => { window.shared = data }; 0")
    ada.press("Tell Ben")
    assert ada.page.evaluate("shared") == {"text": "It’s your turn in Omba.", "url": link}


@pytest.mark.slow
def test_the_wait_runs_down_and_fits_the_smallest_phone(browse, server):
    ada = browse("about:blank", phone=True, viewport=SMALLEST)
    ada.page.clock.install()
    ada.page.goto(server.url)
    ada.url = server.url
    ada.sit(HERE, OPEN, BOT, first="W", patience=172_800)
    with client(server.url) as http:
        Visitor(http, None, {"id": ada.table_id}).invite("Maximiliane Wolkenstein-Rodenegg")
    expect(ada.prompt).to_contain_text("2 days more.")
    assert unreadable(ada) == []
    # Each new socket would set the clock right again.
    ada.page.route("**/api/page/about", lambda route: route.abort())
    for passing, words in ("05:00:00", "1 day 19 hours"), ("42:30:00", "30 minutes"), ("31:00", "wait is over"):
        ada.page.clock.fast_forward(passing)
        expect(ada.prompt).to_contain_text(words)
    expect(ada.control("Let a bot stand in")).to_be_visible()
    assert unreadable(ada) == []


@pytest.mark.slow
def test_the_link_to_a_later_game_finds_its_player(phone, server):
    add(phone, "Ben")
    with client(server.url) as http:
        ada = Visitor.host(http, {**HERE, "name": "Ada"}, OPEN, patience=None)
        phone.visit(f"/table/{ada.table['id']}")
        phone.press("Take a seat")
        expect(phone.control("Tell Ada")).to_be_visible()
        expect(phone.prompt).to_contain_text("as long as it takes")
        phone.visit("/")
        add(phone, "Mum")
        phone.page.goto("about:blank")
        ada.look()
        for _ in range(3):
            ada.act("resign")
            go_on(ada)
        while ada.look()["turn"] == "S":
            ada.step()
    phone.visit(f"/table/{ada.table['id']}")
    phone.press("Play as Ben")
    assert phone.next_step() == "Roll"
