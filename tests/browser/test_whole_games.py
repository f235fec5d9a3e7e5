import re

import pytest
from playwright.sync_api import expect

from omba import Position, Record
from tests.browser.indexed_db import until
from tests.browser.matches import NO_FLOW
from tests.browser.player import slow


def unlucky(player, die, take_step):
    """A fair die can keep a game going for a hundred turns. After eight, this one puts the player out when it can."""

    def take(step):
        if step == "Roll" and len((table := player.table())["turns"]) >= 8:
            position = Position.parse(table["position"])
            die.load(*[face for face in range(1, 7) if face not in position.safe_faces(position.turn)][:1])
        take_step(step)

    return take


def assert_result_shown(player):
    table = player.table()
    assert table["status"] == "finished"
    expect(player.headline).to_contain_text("win")
    seats = [seat["seat"] for seat in table["seats"]]
    if len(seats) == 2:
        expect(player.page.locator(".score li")).to_have_text(
            [re.compile(f" {int(seat == table['winner'])}$") for seat in seats]
        )
    else:  # A duel with a rival ends on a screen of its own.
        expect(player.page.locator(".table-podium li")).to_have_text(
            [re.compile(f"Score {score}$") for score in reversed(range(len(seats)))]
        )
        expect(player.page.locator(".seats > li").nth(seats.index(table["winner"]))).to_contain_text("winner")


@pytest.mark.parametrize(
    ("device", "players"),
    [("touch", 2), slow("mouse", 3), slow("mouse", 2), slow("touch", 3), slow("mouse", 4), slow("touch", 4)],
)
def test_a_whole_game_is_played_with_a_reload_in_mid_turn(browse, server, die, device, players):
    player = browse(server.url, phone=device == "touch")
    player.go("On this device" if players == 3 else "Change")
    player.press(player.page.get_by_role("group", name="Players").get_by_label(str(players)))
    player.start_one_game()
    player.roll()
    # The game can be played before its socket has opened, and only that makes a seat present.
    until(player, lambda: all(seat["present"] for seat in player.table()["seats"]))
    rolled = player.table()
    assert len(rolled["seats"]) == players

    player.page.reload()
    assert player.next_step() == "move"
    until(player, lambda: player.table() == rolled)
    expect(player.prompt).to_contain_text(str(rolled["roll"]))
    assert player.scrolls() == (False, False)

    player.play_out(unlucky(player, die, player.take_step))
    assert_result_shown(player)


def tab_to(player, name):
    target = player.control(name) if isinstance(name, str) else name
    for _ in range(30):
        if target.evaluate("(it) => it === document.activeElement"):
            return
        player.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_a_whole_game_is_played_by_keyboard_alone(browse, server, die, players):
    desk = browse(server.url)
    keys = desk.page.keyboard
    tab_to(desk, "All rivals")
    desk.enter()
    tab_to(desk, "Change")
    desk.enter()
    expect(desk.control("Start the game")).to_be_visible()
    keys.press("Tab")
    for _ in range(players - 2):
        keys.press("ArrowRight")
    wins = desk.page.get_by_role("group", name="Wins to take the match")
    tab_to(desk, wins.get_by_role("radio", checked=True))
    for _ in range(wins.get_by_role("radio").count()):
        if not wins.get_by_label("One game").is_checked():
            keys.press("ArrowLeft")
    tab_to(desk, "Start the game")
    desk.enter()
    desk.page.locator(".seats").wait_for()

    def take_step(step):
        if step == "move":
            if desk.main.inner_text() == "Choose a cube":
                expect(desk.page.locator(":focus")).to_have_accessible_name(re.compile("Can move"))
                desk.enter()
            expect(desk.main).to_contain_text("Move to")
        else:
            expect(desk.main).to_be_focused()
        with desk.moving_on():
            desk.enter()

    desk.play_out(unlucky(desk, die, take_step))
    assert len(desk.table()["seats"]) == players
    assert_result_shown(desk)
    expect(desk.log).to_contain_text("win")


@pytest.mark.slow
def test_one_tap_starts_a_game_and_its_end_offers_the_record_and_the_next_game(browse, server, die):
    phone = browse(server.url, phone=True, script=NO_FLOW)
    die.load(1)
    phone.go("Play the computer")
    phone.roll()
    phone.press("Menu")
    phone.press("Resign")
    assert phone.table()["status"] == "playing"
    phone.press(phone.page.get_by_role("dialog").get_by_role("button", name="Resign"))
    expect(phone.prompt).to_contain_text("Pip wins this game")

    phone.press("Menu")
    with phone.page.expect_download() as download:
        phone.press("Save record")
    assert download.value.suggested_filename.endswith(".omba")
    assert Record.parse(download.value.path().read_bytes()).winner == "N"

    phone.press("Close")
    phone.press("Next game")
    expect(phone.page.get_by_role("heading", name="Game 2")).to_be_attached()
    assert phone.next_step() == "Roll"
    table = phone.table()
    assert table["turns"][0]["seat"] == "N"
    assert [seat["wins"] for seat in table["seats"]] == [0, 1]
