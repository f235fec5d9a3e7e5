import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import BOT, HERE

MIDGAME = "E,NW,./W,SNE,./WS,.,N SWNE S 3"
TRAPPED = ".,.,./.,SSN,./NNS,.,. SN S 3"


@pytest.fixture
def rolled(phone, die):
    """South has a 6, a free cube on a1, a covered one on b2 and one in reserve."""
    die.load(6)
    phone.sit(*[HERE] * 4, start=MIDGAME).roll()
    return phone


def test_the_first_tap_shows_the_route_and_the_second_plays_it(rolled):
    rolled.choose("a1")
    expect(rolled.page.locator(".square.lit")).to_have_count(3)
    rolled.press(rolled.spot("c2"))
    expect(rolled.prompt).to_contain_text("2 + 2 + 2 = 6")
    expect(rolled.page.locator(".seats .near")).to_contain_text("Safe faces after this")
    expect(rolled.page.locator(".bead")).to_have_text(list("123456"))
    expect(rolled.page.locator(".bead.up")).to_have_text(["3"])
    expect(rolled.page.locator(".bead.down")).to_have_text(["2", "6"])
    expect(rolled.page.locator(".ghost")).to_have_count(1)
    assert rolled.turns() == []
    rolled.press(rolled.spot("c2"))
    expect(rolled.prompt).to_contain_text("West")
    assert rolled.turns() == ["6:a1-c2"]
    expect(rolled.page.locator(".square.last")).to_have_count(2)


def test_pointing_shows_the_route(desk, die):
    die.load(3)
    desk.sit().roll()
    desk.spot("c2").hover()
    expect(desk.prompt).to_contain_text("1 + 1 + 1 = 3")


def test_a_square_out_of_reach_says_why(rolled):
    rolled.choose("a1")
    rolled.press(rolled.spot("c1"))
    expect(rolled.prompt).to_contain_text("c1 takes 4 from here, and you rolled 6")


def test_a_covered_cube_says_why_it_cannot_move(phone, die):
    die.load(1)
    phone.sit(start=".,.,./.,SN,./S,.,. SN S 2").roll()
    phone.press(phone.spot("b2"))
    expect(phone.prompt).to_contain_text("Your cube on b2 is covered")


def test_a_cube_is_dragged_from_the_board_and_from_the_reserve(rolled, die):
    rolled.drag_finger(rolled.middle("a1"), rolled.middle("c2"))
    expect(rolled.prompt).to_contain_text("West")
    assert rolled.turns() == ["6:a1-c2"]
    die.load(2, 1)
    rolled.sit()
    expect(rolled.prompt).to_contain_text("South")
    rolled.roll()
    rolled.drag_finger(rolled.middle("reserve"), rolled.middle("b2"))
    expect(rolled.prompt).to_contain_text("North")
    rolled.roll()  # The tap that follows a flick counts.
    assert rolled.turns() == ["2:@b2"]


def test_a_finger_that_drifts_has_still_tapped(rolled):
    for square, result in (("a1", "Choose a square"), ("c2", "Move to c2")):
        at = rolled.middle(square)
        rolled.drag_finger(at, {"x": at["x"] + 8, "y": at["y"] - 8})
        expect(rolled.main).to_have_text(result)
    assert rolled.turns() == []


def test_double_taps_give_one_roll_and_one_move(desk, die):
    die.load(1)
    desk.sit().control("Roll").dblclick()
    expect(desk.main).to_contain_text("Choose")
    desk.spot("b1").dblclick()
    expect(desk.prompt).to_contain_text("North")
    assert (die.rolls, desk.turns()) == (1, ["1:@b1"])
    expect(desk.page.get_by_role("alert")).to_have_count(0)


def test_no_move_is_made_while_browsing_earlier_turns(phone, die):
    die.load(1, 1)
    phone.sit().roll()
    phone.move(None, "b1")
    phone.roll()
    phone.press("Turns")
    phone.press("Earlier turn")
    expect(phone.spot("b1")).to_have_accessible_name("b1, empty")
    phone.press(phone.spot("b3"))
    phone.press(phone.spot("b3"))
    phone.press("Back to the game")
    assert phone.next_step() == "move"
    assert phone.turns() == ["1:@b1"]


def test_undo_returns_to_the_same_roll_even_past_a_bot(desk, die):
    die.load(3, 1)
    desk.sit(HERE, BOT).roll()
    desk.move(None, "c2")
    assert desk.next_step() == "Roll"
    desk.press("Undo")
    expect(desk.prompt).to_contain_text("Spend 3 points")
    expect(desk.spot("c2")).to_have_accessible_name(re.compile("c2, empty"))


def test_going_out_explains_itself_and_waits_to_be_read_even_across_a_reload(phone, die):
    die.load(2)
    phone.sit(HERE, BOT, start=TRAPPED).press("Roll")
    for _ in range(2):
        expect(phone.prompt).to_contain_text("You are out: no move for a 2")
        expect(phone.prompt).to_contain_text("The cube on a1 could spend 3, 4, 5 or 6. The cubes on b2 are covered.")
        expect(phone.page.locator(".near .faces")).to_have_accessible_name("Safe faces: 3, 4, 5 and 6")
        assert "win" not in phone.page.title() + phone.page.locator("main").inner_text()
        phone.page.reload()
    phone.press("See the result")
    expect(phone.headline).to_contain_text("Bruno wins!")


@pytest.mark.slow
def test_whoever_is_out_can_skip_to_the_end(browse, server, die):
    die.load(2, 1, 3, 1, 1)
    player = browse(server.url, settings={"speed": "slow"})
    player.sit(HERE, BOT, BOT, start=".,.,./.,SSN,./NNS,.,. SWN S 3").press("Roll")
    player.press("Watch the rest")
    expect(player.page.locator(".stack .seat-out")).to_have_count(3)
    player.press("Skip to the end")
    expect(player.main).to_have_text("Rematch")
    assert len(player.turns()) > 3


def test_a_real_die_is_entered_and_a_move_is_typed(desk):
    desk.sit(dice="entered").press("3")
    expect(desk.main).to_contain_text("Choose")
    box = desk.page.get_by_role("textbox")
    box.fill("@b2")
    box.press("Enter")
    expect(desk.page.get_by_role("alert")).to_have_text("b2 takes 2, 4 or 6 from the reserve, and the roll is 3.")
    box.fill("@C2")
    box.press("Enter")
    expect(desk.log).to_contain_text("South rolled 3 and entered to c2")


def test_aids_can_be_turned_off_and_rolling_made_automatic(phone, die):
    die.load(1)
    phone.sit().press("Menu")
    for switch in ("Show safe faces", "Tap twice to move", "Roll for me"):
        phone.press(phone.page.get_by_label(switch))
    phone.press("Close")
    assert phone.next_step() in {"move", "Roll"}
    expect(phone.main).to_contain_text("Choose")
    expect(phone.page.locator(".faces")).to_have_count(0)
    phone.press(phone.spot("b1"))
    expect(phone.prompt).to_contain_text("North rolled")


def test_the_viewers_own_entrance_is_at_the_bottom(desk):
    desk.sit(BOT, HERE, BOT, first="W")
    assert desk.middle("a2")["y"] > desk.middle("b2")["y"]
    assert desk.middle("b3")["x"] < desk.middle("b2")["x"]


def test_squares_name_their_stacks_and_arrows_walk_over_them(desk):
    desk.sit({**HERE, "name": "Ana"}, BOT, start=".,N,./W,SWN,./.,.,S SN S 3")
    expect(desk.log).to_contain_text("Your turn")  # As it says so, the page leads the focus.
    desk.spot("b2").focus()
    expect(desk.spot("b2")).to_have_accessible_name("b2, 3 cubes, from the top: Bruno, West (out), Ana")
    desk.page.keyboard.press("ArrowUp")
    desk.page.keyboard.press("ArrowLeft")
    expect(desk.spot("a3")).to_be_focused()


def test_the_arrows_lead_to_the_movers_boat_and_the_other_boats_are_read_out(desk, die):
    die.load(6)
    desk.sit(*[HERE] * 4, start=MIDGAME).roll()
    boat = desk.page.locator(".board [data-spot=reserve]")
    expect(desk.log).to_contain_text("South rolled 6")  # As it says so, the page leads the focus.
    desk.spot("b1").focus()
    desk.page.keyboard.press("ArrowDown")
    expect(boat).to_be_focused()
    expect(boat).to_have_accessible_name("Reserve 1 Can move")
    desk.page.keyboard.press("ArrowUp")
    expect(desk.spot("b1")).to_be_focused()
    boat.click()
    expect(boat).to_have_attribute("aria-pressed", "true")
    expect(desk.page.get_by_role("img", name="East, Reserve 1")).to_be_attached()


def test_four_boats_leave_room_for_squares_that_hold_a_stack_of_twelve(phone):
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.sit(*[HERE] * 4, start=f".,.,./.,{'SWNE' * 3},./.,.,. SWNE E 3")
    expect(phone.page.locator(".hull")).to_have_count(4)
    expect(phone.page.locator(".height")).to_have_text(["12"])
    square = phone.page.locator(".square").nth(4).bounding_box()
    assert square["width"] >= 64
    fronts = [it.bounding_box() for it in phone.page.locator(".stack .front").all()]
    assert len(fronts) == 12
    assert all(square["y"] <= it["y"] <= square["y"] + square["height"] - it["height"] for it in fronts)


def test_only_covered_cubes_that_are_still_in_have_padlocks(phone):
    phone.sit(start=".,N,./WS,SNS,./.,.,. SN S 3")
    expect(phone.page.locator(".picture .padlock")).to_have_count(2)
    expect(phone.page.locator(".height")).to_have_count(0)


def test_a_screen_reader_hears_where_the_only_cube_can_go_and_once_why_it_is_out(desk, die):
    die.load(3, 2)
    desk.sit().roll()
    expect(desk.log).to_contain_text("A new cube can reach a2, c2 and b3.")
    desk.sit(HERE, BOT, start=TRAPPED)
    desk.press("Roll")
    desk.press("See the result")
    expect(desk.log).to_contain_text("Bruno wins!")
    expect(desk.log.get_by_text("could spend")).to_have_count(1)
