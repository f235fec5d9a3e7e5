"""Every game is kept once, however it was left, and a deleted one stays deleted."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import matches, results, shown_game, totals, until
from tests.browser.player import catalogue
from tests.browser.test_slips import BLOCKED
from tests.browser.test_storage import KEPT, RESTORE
from tests.support.playing import BOT, HERE, OPEN, Visitor, client


def listed(*visitors):
    return [{"id": it.table["id"], "token": it.token, "seen": 0, "finished": True} for it in visitors]


def resigned(http):
    visitor = Visitor.host(http, HERE, BOT)
    visitor.act("resign", seat="S")
    return visitor


@pytest.mark.slow
def test_going_home_when_out_counts_the_loss_and_a_corrected_face_takes_it_back(phone):
    entries = phone.page.locator(".history li")
    table = phone.sit(HERE, BOT, start=BLOCKED, dice="entered").table_id
    phone.press("1")
    expect(phone.prompt).to_contain_text("You are out")
    phone.press("Omba")
    phone.press("All your games")
    expect(entries).to_contain_text(["With BrunoLost · Set-up position"])
    phone.assert_accessible()

    phone.visit(f"/table/{table}")
    phone.press("Wrong face?")
    phone.press("2")
    until(phone, lambda: results(phone) == [])
    phone.press("Menu")
    phone.press(phone.page.get_by_role("button", name="Resign"))
    phone.press(phone.page.get_by_role("dialog").get_by_role("button", name=phone.words["resign.yes"], exact=True))
    until(phone, lambda: ["resign" in game["record"] for game in results(phone)] == [True])


@pytest.mark.slow
def test_the_release_s_games_come_along_and_are_counted_once_until_deleted(desk, server):
    page, words = desk.page, catalogue("fr")
    with client(server.url) as http:
        losses = [resigned(http) for _ in range(21)]
        friendly = Visitor.host(http, HERE, OPEN)
        friendly.invite("Ben").act("resign", seat="N")
    release = {key: value for key, value in json.loads(KEPT).items() if not key.startswith("omba.v1.player")}
    release["omba.v1.progress"]["results"]["casual"] = {"tried": 3, "won": 2}
    release["omba.v1.progress"]["counted"].append(losses[0].table["id"])
    page.evaluate(RESTORE, release | {"omba.v1.games": listed(friendly, *reversed(losses))})
    page.reload()
    page.context.new_page().goto(server.url)
    until(desk, lambda: sum(bool(game.get("assessment")) for game in results(desk)) == 22)
    assert totals(desk)["played.bruno"] == 21
    until(desk, lambda: sum("token" in match for match in matches(desk)) == 20)

    entries = page.locator(".history li")
    desk.visit("/progress")
    expect(page.locator(".tally", has_text="Inka")).to_contain_text("3 sur 7")
    expect(page.locator(".tally", has_text="Bruno")).to_contain_text("2 sur 23")
    desk.press(words["history.title"])
    expect(entries).to_have_count(20)
    desk.press(words["history.older"])
    expect(entries).to_have_count(2)
    page.route("**/api/tables/**", lambda route: route.abort())
    desk.press(entries.last.get_by_role("link"))
    expect(page.locator(".chances")).to_contain_text("Bruno")
    page.unroute("**/api/tables/**")
    page.go_back()
    page.get_by_label(words["history.against"]).select_option("people")
    expect(entries).to_contain_text([f"Ben{words['history.won']}"])
    page.get_by_label(words["history.result"]).select_option("lost")
    expect(page.get_by_text(words["history.noMatch"])).to_be_visible()
    page.get_by_label(words["history.against"]).select_option("bruno")
    expect(entries).to_have_count(20)

    deleted = entries.first.get_by_role("link").get_attribute("href").split("/")[-1]
    desk.press(entries.first.get_by_role("button"))
    desk.press(page.get_by_role("dialog").get_by_role("button", name=words["history.delete"], exact=True))
    until(desk, lambda: totals(desk)["played.bruno"] == 20)

    def reopen(table):
        desk.visit(f"/table/{table}")
        expect(desk.headline).to_contain_text("Bruno")
        # A later game is counted after whatever opening this one has set off.
        with client(server.url) as http:
            later = resigned(http)
        desk.visit(f"/table/{later.table['id']}/{later.token}")
        page.wait_for_url(f"**/table/{later.table['id']}")
        until(desk, lambda: shown_game(desk).get("result", {}).get("assessment"))

    reopen(deleted)
    assert len(results(desk)) == 21 + 1
    desk.visit("/progress")
    desk.press(words["progress.forget"])
    desk.press(words["progress.forget.yes"])
    until(desk, lambda: (results(desk), totals(desk)) == ([], {}))
    reopen(losses[-2].table["id"])
    assert (len(results(desk)), totals(desk)["played.bruno"]) == (1, 1)
