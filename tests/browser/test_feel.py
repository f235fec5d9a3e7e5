"""Motion and sound, and that neither stands in a player's way."""

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import until
from tests.browser.player import MOMENT_LASTS
from tests.support.playing import BOT, HERE

LAST_FREE_CUBE = ".,.,./NNS,N,./.,S,. SN S 3"
"""With a 2, South climbs from b1 onto the only cube that North can move."""
WATCH = """
    window.notes = 0;
    const connect = GainNode.prototype.connect;
    GainNode.prototype.connect = function (to) { notes++; return connect.call(this, to) };

    window.moved = {};
    const note = (name, animation) => (moved[name] = animation.effect.getKeyframes().flatMap(Object.keys));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const animation = animate.call(this, frames, timing);
        if (frames) note(this.className, animation);
        return animation;
    };
    new MutationObserver(() => {
        for (const it of document.querySelector(".over-board")?.getAnimations({ subtree: true }) ?? [])
            note(it.animationName ?? "travel", it);
        window.stamp ||= document.querySelector(".trapping:has(.padlock) b")?.textContent;
    }).observe(document, { subtree: true, childList: true });
"""


@pytest.mark.parametrize("lively", [True, False])
def test_a_trap_is_shown_with_motion_and_sound_or_with_neither(browse, server, die, lively):
    die.load(2)
    motion = "no-preference" if lively else "reduce"
    phone = browse(
        server.url, phone=True, script=WATCH, reduced_motion=motion, settings={"sound": lively, "speed": "normal"}
    )
    large = phone.sit(start=LAST_FREE_CUBE).page.locator(".main .big-die")
    assert large.bounding_box()["width"] >= 80
    board = phone.page.locator(".board").bounding_box()
    phone.press(large)
    expect(phone.main).to_contain_text("Choose")
    assert phone.page.locator(".board").bounding_box() == board
    phone.move("b1", "b2")
    assert phone.page.wait_for_function("() => window.stamp").json_value() == "Trap!"
    assert phone.scrolls() == (False, False)

    moved, notes = phone.page.evaluate("[moved, notes]")
    if lively:
        assert set(moved) >= {"die-cube", "hop", "squash", "puff", "snap", "stamp"}
        timing = {"offset", "computedOffset", "easing", "composite"}
        assert {key for keys in moved.values() for key in keys} - timing == {"transform", "opacity"}
        assert notes > 0
    else:
        assert (moved, notes) == ({}, 0)


def test_a_tap_ends_the_turn_being_shown_and_roll_catches_up_and_rolls(browse, server, die):
    die.load(1, 1, 2)
    desk = browse(server.url, settings={"speed": "slow"})
    clock = desk.page.clock
    clock.install()
    desk.sit(HERE, BOT).roll()
    clock.pause_at(desk.page.evaluate("Date.now() / 1000 + 5"))
    desk.move(None, "b1")
    expect(desk.page.locator(".traveller")).to_be_attached()
    until(desk, lambda: len(desk.turns()) == 2)
    clock.run_for(300)
    expect(desk.page.locator(".traveller.lands")).to_be_attached()
    desk.press(desk.spot("c3"))
    clock.run_for(300)
    expect(desk.log).to_contain_text("b1")
    expect(desk.page.locator(".traveller")).to_have_count(0)

    expect(desk.main.locator(".die-cube > :first-child circle")).to_have_count(1)
    desk.main.click(force=True)
    clock.run_for(100)
    until(desk, lambda: desk.table()["roll"])
    clock.resume()
    expect(desk.main).to_contain_text("Choose")
    assert (desk.turns(), desk.table()["roll"]) == (["1:@b1", "1:@b3"], 2)


def test_a_second_quick_enter_is_kept_off_the_button_that_has_just_appeared(desk, die):
    die.load(1)
    desk.sit(start=".,.,./.,.,./.,N,. SN S 3").main.focus()
    desk.page.evaluate(MOMENT_LASTS)
    desk.enter()
    expect(desk.control("See the result")).to_be_focused()
    desk.page.keyboard.press("Enter")
    expect(desk.main).to_have_text("See the result")
    # Another key shows that the next Enter is meant.
    desk.page.keyboard.press("Shift")
    desk.page.keyboard.press("Enter")
    expect(desk.control("See the result")).to_have_count(0)
