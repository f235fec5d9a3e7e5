"""Everything can be read: on the smallest phone, in the longest words, with the longest names."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import SMALLEST, unreadable
from tests.browser.screens import MID_MOVE, SCREENS
from tests.support.playing import HERE


@pytest.fixture
def small(browse, server):
    return browse(server.url, phone=True, viewport=SMALLEST)


@pytest.mark.parametrize("name", sorted(MID_MOVE))
def test_nothing_is_clipped_or_spills_in_mid_move(small, die, name):
    """test_address.py reads the other screens, since getting to one costs more than reading it."""
    SCREENS[name](small, die)
    assert unreadable(small) == []


def test_what_a_tap_needs_or_does_is_in_sight(small, die):
    SCREENS["pasted_record"](small, die)
    small.press("Review")
    expect(small.control("Try again")).to_be_in_viewport(ratio=1)
    SCREENS["analysis"](small, die)
    small.press(small.page.locator(".ranking button").last)
    expect(small.page.locator(".board")).to_be_in_viewport(ratio=0.99)


def test_pips_show_under_forced_darkening_with_a_light_preference(small):
    small.sit(dice="entered")
    small.page.context.new_cdp_session(small.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    small.page.emulate_media(color_scheme="light")
    picture = small.control("1").locator("svg").screenshot()
    pip, face = small.page.evaluate(
        """async (bytes) => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const sheet = new OffscreenCanvas(image.width, image.height);
            const canvas = sheet.getContext("2d", { willReadFrequently: true });
            canvas.drawImage(image, 0, 0);
            return [2, 4].map((part) => canvas.getImageData(image.width / part, image.height / 2, 1, 1).data[1]);
        }""",
        list(picture),
    )
    assert abs(pip - face) > 150


def test_right_to_left_names_keep_their_order(desk):
    names = ["דנה", "سمير", "יואב"]
    desk.sit(*({**HERE, "name": name} for name in names)).press("Omba")
    title = desk.page.locator(".game-card b")
    expect(title).to_contain_text(names[0])
    lefts = title.evaluate(
        """({ firstChild: text }, names) => names.map((name) => {
            const range = new Range();
            range.setStart(text, text.data.indexOf(name));
            range.setEnd(text, text.data.indexOf(name) + name.length);
            return range.getBoundingClientRect().left;
        })""",
        names,
    )
    assert lefts == sorted(lefts)
