"""A device that lies flat between its players."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.player import MOMENT_PASSES, PHONE, paused, slow
from tests.browser.screens import PEOPLE
from tests.support.playing import BOT
from tests.support.serving import wait_until

UPRIGHT, WIDE = {"width": 768, "height": 1024}, {"width": 1024, "height": 768}
SIDES = "SWNE"
FACING = """(it) => {
    const { a, b } = new DOMMatrix(getComputedStyle(it).transform);
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const [x, y] = [(left + right) / innerWidth - 1, (top + bottom) / innerHeight - 1];
    return {
        turned: (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4,
        edge: Math.abs(x) > Math.abs(y) ? (x < 0 ? 1 : 3) : y < 0 ? 2 : 0,
        whole: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight,
    };
}"""


def assert_faces(part, seat):
    side = SIDES.index(seat)
    expect(part).to_have_attribute("data-side", str(side))
    assert part.evaluate(FACING) == {"turned": side, "edge": side, "whole": True}


def middle(part):
    box = part.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch_beside_a_hand(player, hand, start, end=None):
    """A tap or a drag while a hand rests on the screen. During a drag the hand slides, and lifts first."""
    player.page.evaluate(MOMENT_PASSES)
    hand, finger = {**hand, "id": 0}, {**start, "id": 1}
    events = [("touchStart", [hand]), ("touchStart", [hand, finger])]
    if end:
        halfway, last = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"} | {"id": 1}, {**end, "id": 1}
        slid = {**hand, "x": hand["x"] + 20}
        events += [("touchMove", [slid, halfway]), ("touchEnd", [slid]), ("touchMove", [last])]
    else:
        events += [("touchEnd", [finger])]
    player.touch_quickly([*events, ("touchEnd", [])])


@pytest.mark.parametrize("size", [UPRIGHT, slow(WIDE)], ids=["upright", "wide"])
def test_four_play_a_whole_game_from_their_own_sides_beside_a_resting_hand(browse, server, die, size):
    die.load(2, 6, 2, 2, 4, 4, 4)  # Everyone moves once, and then three go out.
    tablet = browse(server.url, phone=True, viewport=size).sit(*PEOPLE)
    panel, strips = tablet.page.locator(".panel"), tablet.page.locator(".seats > li")
    for side, seat in enumerate(SIDES):
        assert_faces(strips.nth(side), seat)
    dragged = set()
    while (table := tablet.table())["status"] == "playing":
        seat = table["turn"]
        assert_faces(panel, seat)
        assert tablet.scrolls() == (False, False)
        hand = middle(strips.nth(SIDES.index(seat) - 2).locator(".avatar"))
        assert tablet.next_step(impatient=True) == "Roll"
        touch_beside_a_hand(tablet, hand, middle(tablet.main))
        step = tablet.page.locator(".panel :is(.choosing, .struck)")
        expect(step).to_be_visible()
        assert_faces(panel, seat)
        if moves := tablet.page.locator(".choosing").count() and tablet.table()["moves"]:
            origin, end = moves[-1]["origin"] or "reserve", moves[-1]["end"]
            touch_beside_a_hand(tablet, hand, tablet.middle(origin), tablet.middle(end))
            dragged.add(seat)
        else:
            tablet.press(tablet.main)
        expect(step).to_have_count(0)
    assert (dragged, table["winner"], die.rolls) == (set(SIDES), "E", 7)
    expect(tablet.page.locator("[data-side]")).to_have_count(0)


@pytest.mark.slow
def test_undo_stays_with_who_moved_and_the_keyboard_follows_the_panel(browse, server, die):
    die.load(1, 2)
    tablet = browse(server.url, phone=True, viewport=WIDE).sit(*PEOPLE[:3], BOT)
    panel, south = tablet.page.locator(".panel"), tablet.page.locator(".seats > li").first
    tablet.roll()
    tablet.move(None, "b1")
    assert_faces(panel, "W")
    expect(south.get_by_role("button", name="Undo")).to_be_visible()
    tablet.assert_accessible()
    tablet.page.touchscreen.tap(**middle(south.locator(".safe-faces")))
    expect(tablet.page.locator(".marked")).to_have_count(0)
    tablet.press(panel.page.locator(".reader .die").nth(1))
    expect(tablet.page.locator(".reader .die").nth(1)).to_contain_class("marked")
    tablet.press(south.get_by_role("button", name="Undo"))
    assert_faces(panel, "S")
    assert tablet.turns() == []

    tablet.spot("b1").focus()
    tablet.enter()
    assert_faces(panel, "W")
    expect(tablet.main).to_be_focused()


def test_a_phone_lies_flat_when_asked_and_remembers_it(phone, die):
    die.load(1)
    panel = phone.sit(*PEOPLE[:2]).page.locator(".panel")
    expect(phone.page.locator("[data-side]")).to_have_count(0)
    phone.press("Menu")
    phone.page.get_by_label("Lay it flat").check()
    phone.page.reload()
    phone.roll()
    phone.move(None, "b1")
    assert_faces(panel, "N")
    phone.assert_accessible()

    # On its side, or with more players, the edges would leave the board no room.
    phone.page.set_viewport_size({"width": 640, "height": 360})
    expect(phone.page.locator("[data-side]")).to_have_count(0)
    phone.page.set_viewport_size(PHONE)
    assert_faces(panel, "N")
    expect(phone.sit(*PEOPLE).page.locator(".seats > li")).to_have_count(4)
    expect(phone.page.locator("[data-side]")).to_have_count(0)


@pytest.mark.slow
def test_a_bots_turn_is_shown_to_the_person_before_it_and_the_panel_skips_its_edge(browse, server, die):
    die.load(1, 1, 1, 1)
    tablet = browse(server.url, phone=True, viewport=WIDE, clock=True).sit(PEOPLE[0], BOT, PEOPLE[2], BOT)
    panel, strips, clock = tablet.page.locator(".panel"), tablet.page.locator(".seats > li"), tablet.page.clock

    def shows_turn_of(seat):
        clock.run_for(20)
        return strips.nth(SIDES.index(seat)).get_attribute("aria-current") == "true"

    for person, bot, following in ("S", "W", "N"), ("N", "E", "S"):
        tablet.roll()
        move = tablet.table()["moves"][0]
        tablet.choose(move["origin"])
        tablet.press(tablet.spot(move["end"]))
        with paused(clock):
            tablet.press(tablet.spot(move["end"]))
            wait_until(partial(shows_turn_of, bot))
            assert_faces(panel, person)
        assert tablet.next_step() == "Roll"
        assert_faces(panel, following)
    assert [turn["seat"] for turn in tablet.table()["turns"]] == list(SIDES)
