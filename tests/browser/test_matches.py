"""A match against a rival, from set-up to its stars."""

import pytest
from playwright.sync_api import expect

from omba import Position, engine
from tests.browser.indexed_db import matches, shown_game, until
from tests.browser.player import paused
from tests.browser.screens import play
from tests.support.playing import HERE, Visitor, client

PIP = {"kind": "bot", "level": "pip"}
ON_THE_BRINK = ".,.,./.,N,./.,S,. SN S 1"
"""With a 2, South can cover North's only cube."""


def stars(player):
    return player.page.evaluate("JSON.parse(localStorage['omba.v1.stars'] ?? '{}').pip")


def win_the_match(host):
    """With the best moves, over HTTP."""
    while not (table := host.wait_for_bots())["match_winner"]:
        if table["status"] == "finished":
            host.table = host.http.post(f"{host.path}/rematch", headers=host.headers).raise_for_status().json()
        elif table["roll"]:
            host.act("move", move=str(engine.analyse(Position.parse(table["position"]), table["roll"]).moves[0].move))
        else:
            host.act("roll")
    assert table["match_winner"] == "S"


def resign(player):
    player.press("Menu")
    player.press(player.page.locator(".menu-actions .danger").first)
    player.press(player.page.get_by_role("dialog").get_by_role("button", name=player.words["resign.yes"]))


def trap(player, die):
    die.load(2)
    player.roll()
    play(player, "b1-b2")


def test_games_flow_to_a_kind_defeat_and_another_try(browse, server):
    phone = browse(server.url, phone=True, clock=True)
    phone.visit("/setup/computer")
    length = phone.page.get_by_role("group", name="Wins to take the match")
    expect(length.get_by_label("3")).to_be_checked()
    phone.press(length.get_by_label("2"))
    phone.press("Start the game")
    phone.page.locator(".seats").wait_for()
    with paused(phone.page.clock):
        resign(phone)
        expect(phone.prompt).to_contain_text("Pip wins this game")
        assert phone.scrolls() == (False, False)
    expect(phone.page.locator("h1")).to_contain_text("2")
    assert phone.table()["start"].split()[2] == "N"

    assert phone.next_step() == "Roll"  # A resignation that crosses Pip's move is refused.
    resign(phone)
    expect(phone.page.locator("h1")).to_have_text("Pip wins!")
    expect(phone.page.locator(".ending q")).to_contain_text("Will you play me again?")
    expect(phone.page.locator(".confetti, .best-move, .earned")).to_have_count(0)
    assert [len(match["games"]) for match in matches(phone)] == [2]
    phone.page.set_viewport_size({"width": 640, "height": 320})
    for part in (phone.page.locator("h1"), phone.control("Pip again"), phone.control("Review")):
        expect(part).to_be_in_viewport(ratio=0.99)
    phone.press("Pip again")
    phone.page.locator(".seats").wait_for()
    assert [seat["wins"] for seat in phone.table()["seats"]] == [0, 0]
    assert sorted(len(match["games"]) for match in matches(phone)) == [1, 2]


@pytest.mark.slow
def test_a_matchs_stars_outlast_leaving_early(phone, server):
    phone.page.route("**/stars", lambda route: route.abort())
    with client(server.url) as http:
        host = Visitor.host(http, HERE, PIP, match=3)
        phone.visit(f"/table/{host.table['id']}/{host.token}")
        expect(phone.main).to_have_text("Roll")
        phone.press("Omba")
        win_the_match(host)
    phone.page.reload()
    until(phone, lambda: stars(phone) == [True, False, False])
    phone.page.unroute("**/stars")
    phone.page.reload()
    until(phone, lambda: stars(phone) == [True, True, True])


@pytest.mark.slow
def test_a_victory_shows_the_best_move_even_after_leaving_early(phone, die):
    trap(phone.sit(HERE, PIP, start=ON_THE_BRINK, match=1), die)
    expect(phone.main).to_have_text("See the result")
    table_id = phone.table_id
    phone.press("Omba")
    phone.page.reload()

    phone.visit(f"/table/{table_id}")
    phone.press("See the result")
    expect(phone.page.locator("h1")).to_have_text("You win!")
    expect(phone.page.locator(".best-move")).to_contain_text("It leaves Pip no move.")
    assert stars(phone) is None, "a short match from a set-up position gives none"
    phone.page.emulate_media(reduced_motion="no-preference")
    expect(phone.page.locator(".confetti")).to_be_visible()
    phone.page.emulate_media(reduced_motion="reduce")
    expect(phone.page.locator(".confetti")).to_be_hidden()
    assert phone.scrolls() == (False, False)
    phone.assert_accessible()
    phone.press("Next: Gilda")
    phone.page.locator(".seats").wait_for()
    assert (phone.table()["match"], phone.table()["seats"][1]["level"]) == (3, "gilda")


@pytest.mark.slow
def test_a_move_after_a_hint_or_an_undo_is_not_the_players_best(phone, die):
    for aid in ("Hint", "Undo"):
        die.load(2)
        phone.sit(HERE, HERE, start=ON_THE_BRINK, match=1).roll()
        if aid == "Undo":
            play(phone, "b1-c2")
        phone.press(aid)
        until(phone, lambda: shown_game(phone)["helped"])
        phone.page.reload()
        play(phone, "b1-b2")
        phone.press("Roll")
        with phone.page.expect_request("**/stars") as asked:
            phone.press("See the result")
        answer = phone.page.request.fetch(asked.value).json()
        assert (asked.value.post_data_json["aided"], answer["best"]) == ([[0]], None)
        phone.press("Omba")
