"""Notices of a turn. Playwright's Chromium has no push service, so the whole way is tested in Firefox."""

import pytest
from playwright.sync_api import expect

from omba.server.app import create_app
from omba.server.push import notifier
from omba.storage.schema import subscriptions
from tests.server.test_matches import go_on
from tests.support.drivers import firefox
from tests.support.events import Club
from tests.support.notices import ANN, HOUR, play_turn, serving
from tests.support.playing import OPEN, Visitor, client
from tests.support.push import push_service
from tests.support.serving import wait_until

PLAYERS = """() => {
    const looks = { picture: "boat", simple: false };
    const players = [{ id: "first", name: "Ben", ...looks }, { id: "2", name: "<b>Cleo</b>", ...looks }];
    localStorage["omba.v1.players"] = JSON.stringify(players);
    localStorage["omba.v1.settings"] = JSON.stringify({ speed: "fast" });
}"""
NOTICES = """async () => {
    const registrations = await navigator.serviceWorker.getRegistrations();
    const notices = (await Promise.all(registrations.map((it) => it.getNotifications()))).flat();
    return notices.map(({ title, body, data }) => ({ title, body, route: data }));
}"""
CHOOSE_GERMAN = """() => {
    const choice = document.querySelector("dialog select:has([value=de])");
    if (choice) return choice.value = "de", choice.dispatchEvent(new Event("change"));
}"""
SWITCH_NOTICES = """(on) => {
    const toggle = [...document.querySelectorAll("dialog .toggle")].find((it) => it.innerText.includes("Notify me"));
    if (toggle?.control.checked === !on) return toggle.click(), true;
}"""
GO = "(route) => { location.hash = route }"
NO_PUSH = "delete window.PushManager"
IPHONE = f"{NO_PUSH}; navigator.standalone = false"
NO_SERVICE = "PushManager.prototype.subscribe = () => Promise.reject(new Error())"
ALLOWED = """Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => Notification.permission"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def link(visitor):
    return f"/table/{visitor.table['id']}/{visitor.token}"


def friends(server, http, browse, *, name="127.0.0.1", patience=HOUR, **options):
    ann = Visitor.host(http, ANN, OPEN, patience=patience)
    ben = browse(f"http://{name}:{server.port}/#{link(ann.invite('Ben'))}", phone=True, **options)
    ben.page.locator(".seats").wait_for()
    return ann, ben


@pytest.mark.parametrize(
    ("why", "options"),
    [
        ("unsupported", {"script": NO_PUSH}),
        pytest.param("insecure", {"name": "club.test"}, marks=pytest.mark.slow),
        pytest.param("homeScreen", {"script": IPHONE}, marks=pytest.mark.slow),
        pytest.param("denied", {"permissions": []}, marks=pytest.mark.slow),
    ],
)
def test_a_browser_that_cannot_show_notices_says_why(why, options, browse, start_server):
    server = start_server(public_url="http://club.test/")
    with client(server.url) as http:
        _, ben = friends(server, http, browse, **options)
    # The bell takes the die's place only if the player can do something about it.
    is_offered = why in ("homeScreen", "denied")
    ben.press("Notify me" if is_offered else "Menu")
    expect(ben.page.get_by_role("dialog")).to_contain_text(ben.words[f"notices.{why}"])
    expect(ben.page.get_by_label("Notify me of my turn")).to_have_count(0)
    expect(ben.page.locator(".notice-offer")).to_have_count(int(is_offered))


@pytest.mark.slow
def test_a_slow_event_shows_the_wait_and_both_ways_to_be_told_and_says_if_notices_fail(browse, start_server):
    server = start_server(patience=HOUR)
    with client(server.url) as http:
        club = Club.of(http, 2)
        club.begin(1)
        [game] = club.running()
        ann, token = club.seated(game, "S"), club.tokens[game["seats"]["N"]]
        ben = browse(f"{server.url}/#/event/{club.event['id']}/{token}", phone=True, script=f"{NO_SERVICE}; {ALLOWED}")
        expect(ben.prompt).to_contain_text("The table waits")
        expect(ben.page.locator(".tell")).to_be_visible()
        ben.assert_accessible()
        ben.press("Notify me")
        expect(ben.page.get_by_role("dialog")).to_contain_text(ben.words["notices.noService"])
        ben.press("Close")
        expect(ben.control("Notify me")).to_have_attribute("aria-pressed", "false")
        play_turn(ann)
    assert ben.next_step() == "Roll"


@pytest.mark.slow
def test_only_a_visible_tab_at_a_slow_table_reports_that_it_has_seen_a_turn(browse, server):
    with client(server.url) as http:
        ann, ben = friends(server, http, browse)
        with ben.page.expect_request(lambda it: it.url.endswith("/seen") and it.post_data_json == {"version": 3}):
            ann.step()
        ben.page.evaluate(HIDE, True)
        seen = []
        ben.page.on("request", lambda it: it.url.endswith("/seen") and seen.append(it.post_data_json["version"]))
        ann.step()
        assert ben.next_step() == "Roll"
        assert seen == []
        with ben.page.expect_request("**/seen"):
            ben.page.evaluate(HIDE, False)
        ben.sit(ANN, OPEN, patience=HOUR - 1)
        expect(ben.page.locator(".roster")).to_be_visible()
        assert ben.page.get_by_text("notif").count() == 0
        assert seen == [4]


def under_a_sub_path(*arguments):
    """As behind a proxy that takes /omba off each path."""
    app = create_app(*arguments)

    async def proxied(scope, receive, send):
        if scope["type"] != "lifespan":
            scope["path"] = scope["path"].removeprefix("/omba") if scope["path"].startswith("/omba/") else "/api/"
        await app(scope, receive, send)

    return proxied


@pytest.mark.slow
@pytest.mark.parametrize("has_site", [False, True], ids=["page", "site"])
def test_firefox_shows_each_players_notices_with_the_page_closed(has_site, tmp_path, monkeypatch, request):
    monkeypatch.setattr("omba.server.hosting.runner.create_app", under_a_sub_path)
    monkeypatch.setattr(notifier, "POLL_SECONDS", 0.1)
    monkeypatch.setattr(notifier, "GRACE_SECONDS", 0)
    site = request.getfixturevalue("site") if has_site else None
    with (
        push_service() as service,
        serving(service, str(tmp_path / "omba.db"), site=site) as omba,
        firefox(tmp_path, **service.firefox_settings()) as tab,
    ):
        omba.http.base_url = page = f"{omba.http.base_url}/omba/"
        ann = Visitor.host(omba.http, ANN, OPEN, OPEN, patience=HOUR)
        ben, cleo = ann.invite("Ben"), ann.invite("<b>Cleo</b>")

        def close_the_page():
            tab.visit(f"{page}build.txt")

        def switch_notices(count):
            on = count > len(omba.endpoints())
            tab.wait_for("() => Boolean(document.querySelector('.seats'))")
            tab.press("Menu")
            tab.wait_for(SWITCH_NOTICES, on)
            wait_until(lambda: len(omba.endpoints()) == count)
            tab.press("Close")

        close_the_page()
        tab.evaluate(PLAYERS)
        tab.visit(f"{page}#{link(ben)}")
        tab.press("Notify me")
        tab.wait_for("() => document.querySelector('.notice-offer[aria-pressed=true]')")
        assert len(omba.endpoints()) == 1
        for target in ("Omba", ".player-chip", ".players li:nth-child(2) button"):
            tab.press(target)
        tab.evaluate(GO, link(cleo))
        switch_notices(2)
        tab.press("Omba")
        tab.press("Menu")
        tab.wait_for(CHOOSE_GERMAN)
        wait_until(lambda: omba.endpoints(subscriptions.c.title.contains("du bist dran")))
        close_the_page()

        # The device has yet to hear of the rematch, in which Ben is first.
        cleo.act("resign"), ben.look(), ben.act("resign")
        ben.table = cleo.table = go_on(ann)
        [notice] = wait_until(lambda: tab.evaluate(NOTICES))
        assert (notice["title"], notice["body"]) == ("Ben, it’s your turn in Omba", "Ann – Ben – <b>Cleo</b>")
        tab.visit(f"{page}#{notice['route']}")
        tab.press("Als Ben spielen")
        tab.wait_for("() => document.title.startsWith('●')")
        assert tab.evaluate("() => location.hash") == f"#/table/{ann.table['id']}"
        wait_until(lambda: not tab.evaluate(NOTICES))

        switch_notices(1)
        close_the_page()
        play_turn(ben)
        [notice] = wait_until(lambda: tab.evaluate(NOTICES))
        assert notice["title"] == "<b>Cleo</b>, du bist dran in Omba"

        tab.visit(page)
        tab.press(".player-chip")
        tab.press(".players li:nth-child(2) button + button")
        tab.press(".player-form .danger")
        tab.press("dialog > .buttons .danger")
        wait_until(lambda: not service.channels)
        wait_until(lambda: not omba.endpoints())

        tab.evaluate(GO, f"/table/{ben.table['id']}")
        switch_notices(1)
        tab.press("Omba")
        tab.press("All your games")
        tab.press("Forget these games")
        tab.press("Forget them")
        wait_until(lambda: not service.channels and not omba.endpoints())
