import pytest
from playwright.sync_api import expect

from tests.browser.matches import watch_until
from tests.browser.player import paused
from tests.support.playing import BOT, HERE

CROWDED = "N,S,N/S,N,S/S,NNNS,S SN S 6"
"""South has six free cubes, and no move for a 1."""


def test_going_out_with_six_cubes_is_read_whole_on_a_phone(phone, die):
    die.load(1)
    phone.sit({**HERE, "name": "Maximiliana Wolkenstein"}, HERE, start=CROWDED).press("Roll")
    expect(phone.prompt).to_contain_text("The cubes on a1, c1, a2, c2 and b3 could spend 2, 3, 4, 5 or 6.")
    expect(phone.prompt.get_by_text("No square takes a 1.")).to_be_in_viewport(ratio=1)
    assert phone.scrolls() == (False, False)
    assert phone.prompt.bounding_box()["y"] > phone.middle("b1")["y"]
    phone.page.set_viewport_size({"width": 640, "height": 360})
    expect(phone.main).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_the_keyboard_keeps_its_place_after_the_turns_and_a_double_tap_does_not_run_past_the_result(desk, die):
    die.load(1)
    desk.sit(start=CROWDED).press("Turns")
    desk.control("Back to the game").press("Enter")
    expect(desk.control("Roll")).to_be_focused()
    desk.press("Roll")
    desk.press_twice("See the result")
    assert desk.next_step() == "Rematch"
    expect(desk.prompt).to_contain_text("North wins!")
    assert desk.table()["rematch"] is None


@pytest.mark.slow
def test_undo_waits_for_the_turns_being_shown_so_it_gives_no_ending_away(browse, server, die):
    die.load(3, 6)
    player = browse(server.url, settings={"speed": "slow"}, clock=True)
    player.sit(HERE, BOT).roll()
    with paused(player.page.clock):
        player.move(None, "c2")
        watch_until(player, "Bruno rolled 6")
        assert player.control("Undo").is_disabled()
    player.page.clock.run_for(10_000)
    expect(player.control("Undo")).to_be_enabled()


def test_a_cube_is_let_go_when_the_turn_is_played_elsewhere_during_its_drag(desk, die):
    die.load(1)
    desk.sit().roll()
    mouse = desk.page.mouse
    mouse.move(**desk.middle("reserve"))
    mouse.down()
    mouse.move(**desk.middle("b2"), steps=3)
    expect(desk.page.locator(".dragged")).to_be_visible()
    desk.page.get_by_role("textbox").fill("@b1")
    desk.page.keyboard.press("Enter")
    expect(desk.prompt).to_contain_text("North")
    mouse.move(5, 5)
    mouse.up()
    expect(desk.page.locator(".dragged")).to_have_count(0)
