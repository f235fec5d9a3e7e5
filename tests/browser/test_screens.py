import gzip
import json

import pytest
from playwright.sync_api import expect

from omba import Move, Position
from omba.app.views import legal_move
from tests.browser.matches import forget_games
from tests.browser.player import SOURCES, slow
from tests.support.playing import BOT, HERE


@pytest.mark.parametrize("device", ["phone", slow("desk")])
def test_axe_finds_nothing_on_the_screens_of_play(request, device, die):
    player = request.getfixturevalue(device)
    for route, heading in (("/rules", "How to play"), ("/nowhere", "no such page"), ("/setup/computer", "computer")):
        player.visit(route)
        expect(player.page.get_by_role("heading", level=1)).to_contain_text(heading)
        if "setup" in route:
            player.press(player.page.get_by_text("Options"))
        player.assert_accessible()

    die.load(3, 1, 2)
    player.sit(HERE, BOT, start=".,.,./.,SSN,./NNS,.,. SN S 3")
    player.assert_accessible()
    player.roll()
    player.assert_accessible()
    player.press("Menu")
    player.assert_accessible()
    player.press("Close")
    player.move("a1", "b1")
    player.next_step()
    player.press("Turns")
    player.assert_accessible()

    player.sit(HERE, BOT, start=".,.,./.,SSSN,./.,.,. SN S 3", dice="entered")
    expect(player.control("6")).to_be_visible()
    player.assert_accessible()
    player.press("6")
    expect(player.main).to_have_text("See the result")
    player.assert_accessible()
    player.press(player.main)
    expect(player.main).to_have_text("Rematch")
    player.assert_accessible()
    player.press("Omba")
    expect(player.page.locator(".game-card")).to_contain_text(["Your turn", "Bruno wins!"])
    player.assert_accessible()


@pytest.mark.slow
def test_the_set_up_is_remembered_and_games_are_listed_until_forgotten(phone):
    phone.go("Change")
    phone.page.get_by_label("South: name").fill("Ana")
    phone.page.get_by_label("North: rival").select_option("bruno")
    phone.press(phone.page.get_by_text("Options"))
    for cubes in "636":  # The options stay open when they are set back to the usual.
        phone.press(phone.page.get_by_role("group", name="Cubes each").get_by_label(cubes))
    phone.press(phone.page.get_by_label("Any entrance"))
    phone.press("Start the game")
    phone.next_step()
    assert phone.table()["start"] == ".,.,./.,.,./.,.,. SN S 6 any-entrance"

    phone.page.goto(phone.url)
    phone.press("All rivals")
    expect(phone.page.locator(".plan")).to_contain_text("2 players, Bruno")
    phone.press("Play")
    resume = phone.page.get_by_role("link", name="Resume With Bruno Your turn")
    expect(resume).to_be_in_viewport()
    phone.press(resume)
    expect(phone.page.locator(".seats")).to_contain_text("Ana")
    phone.press("Menu")
    phone.press("To the first screen")
    phone.press("All your games")
    forget_games(phone)
    phone.page.reload()
    expect(phone.control("Play Pip")).to_be_visible()
    expect(phone.page.locator(".game-card")).to_have_count(0)


def test_the_first_screen_is_light_and_comes_from_one_host(desk):
    expect(desk.control("Play Pip")).to_be_visible()
    expect(desk.page.get_by_role("button", name="Play")).to_have_count(1)
    loaded = desk.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert all(url.startswith(desk.url) for url in loaded)
    # The further screens are fetched behind the first, which the next test shows to need none of them.
    code = [desk.page.request.get(url).body() for url in [desk.url, *loaded] if "/assets/lazy-" not in url]
    assert 10_000 < sum(len(gzip.compress(part)) for part in code) < 110_000


def test_the_first_screen_and_a_game_work_before_the_further_screens_arrive(desk):
    desk.page.route("**/assets/lazy-*", lambda route: route.abort())
    desk.page.reload()
    desk.press("Play Pip")
    desk.roll()
    desk.press("Rules")
    expect(desk.control("Try again")).to_be_visible()
    desk.page.unroute_all()
    desk.press("Try again")
    expect(desk.page.get_by_role("heading", level=1)).to_be_visible()


@pytest.mark.parametrize(
    "example", json.loads((SOURCES / "screens/learn/rules/examples.json").read_text(encoding="utf-8")).values()
)
def test_the_pictures_on_the_rules_page_follow_the_rules(example):
    position, path = Position.parse(example["position"]), example.get("path")
    if path is None:
        assert position.safe_faces("S") == (3, 4, 5, 6)
        return
    end = path["route"][-1]["square"]
    move = Move.parse(f"{path['origin']}-{end}" if path["origin"] else f"@{end}")
    assert legal_move(position, example["roll"], move)["route"] == path["route"]


def test_the_answers_of_the_printed_lesson_follow_the_rules():
    examples = json.loads((SOURCES / "screens/events/classroom/examples.json").read_text(encoding="utf-8"))
    assert [it["safe"] for it in examples] == [list(Position.parse(it["position"]).safe_faces("S")) for it in examples]
