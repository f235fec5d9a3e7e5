import json
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from omba import Position
from omba.coach.practice import posed_again
from tests.browser.indexed_db import another_tab
from tests.browser.test_learning import BLUNDER, play
from tests.browser.test_saving import restore, with_games


def blunder_in_another_tab(player, *names):
    tab = another_tab(player)
    tab.visit("/progress")
    restore(tab, with_games({"id": name, "record": BLUNDER} for name in names), "Restored 1 player")
    player.page.bring_to_front()
    return tab


def at_noon(browse, url, **options):
    """What is due changes at midnight."""
    player = browse(url, clock=True, **options)
    player.page.clock.set_system_time(datetime(2027, 3, 9, 12).astimezone())
    return player


def kept(player, name):
    return json.loads(player.page.evaluate(f"localStorage['omba.v1.{name}']"))


def test_a_mistake_comes_back_mirrored_until_its_game_is_deleted(browse, server):
    player = at_noon(browse, f"{server.url}/#/learn", phone=True)
    page = player.page
    player.press("Practise your mistakes")
    tab = blunder_in_another_tab(player, "one", "two")
    expect(page.get_by_text("Your most costly habit is to miss this idea")).to_be_visible(timeout=60_000)
    player.assert_accessible()
    player.press(page.get_by_role("link", name="Practise now: 1").first)
    play(player, posed_again(Position.start(), 3, 0).answers[0])
    expect(page.get_by_text("It comes back on")).to_be_visible()
    page.reload()
    expect(player.prompt).to_contain_text("best move!")
    assert [memory["tries"] for memory in kept(player, "cards").values()] == [1]
    player.press("Next puzzle")
    expect(page.get_by_text("All done for now")).to_be_visible()

    tab.visit("/games")
    entries = tab.page.locator(".history li")
    for left in (1, 0):
        tab.press(entries.first.get_by_role("button"))
        tab.press(tab.page.get_by_role("dialog").get_by_role("button", name=tab.words["history.delete"], exact=True))
        expect(entries).to_have_count(left)
    expect(page.get_by_text("No mistakes to practise yet")).to_be_visible()
    assert kept(player, "cards") == {}


def test_the_grade_rises_with_success_and_seen_puzzles_are_remembered(browse, server):
    doing_well = json.dumps({"grade": "easy", "results": [True] * 4})
    player = browse(f"{server.url}/#/puzzles", script=f"localStorage['omba.v1.puzzle'] ??= '{doing_well}'")
    expect(player.prompt).to_contain_text("Find the best move", timeout=60_000)
    assert "/puzzles/medium/" in player.page.url
    player.visit("/practice/fresh/hold/1")
    expect(player.page.locator("hgroup")).to_contain_text("Medium")
    player.page.reload()
    expect(player.prompt).to_contain_text("Find the best move")
    assert len(kept(player, "seen")) == 2


@pytest.mark.slow
def test_a_miss_is_kept_when_the_connection_drops(browse, server):
    player = at_noon(browse, f"{server.url}/#/practice")
    page = player.page
    expect(page.get_by_text("No mistakes to practise yet")).to_be_visible()
    blunder_in_another_tab(player, "one").page.close()
    page.route("**/schedule", lambda route: route.abort())
    player.press(page.get_by_role("link", name="Practise now: 1").first)
    with page.expect_request("**/schedule"):
        play(player, posed_again(Position.start(), 3, 0).analysis.moves[-1].move)
    player.visit("/practice")
    page.reload()
    expect(page.get_by_text("Mistakes: 1")).to_be_visible()
    expect(page.get_by_role("link", name="Practise now")).to_have_count(0)

    page.unroute("**/schedule")
    expect(page.get_by_text("All done for now")).to_be_visible()
    [memory] = kept(player, "cards").values()
    assert memory["tries"] == 1
    assert datetime.fromisoformat(memory["due"]) - datetime.fromisoformat(memory["last"]) == timedelta(days=1)
    assert kept(player, "tries") == {}
