"""Places, the podium and second chances, at a table of four."""

from playwright.sync_api import expect

from tests.browser.test_matches import resign
from tests.browser.test_turn import SIZES
from tests.support.playing import HERE

WEST_IS_BLOCKED = ".,.,./S,.,./.,.,. SWNE W 3"


def test_after_an_early_out_one_tap_gives_second_chances_and_the_score_goes_on(phone, die):
    page = phone.sit(*({**HERE, "name": name} for name in ("Mia", "Dad", "Leo", "Gran")), start=WEST_IS_BLOCKED).page
    die.load(1)
    phone.press("Roll")
    phone.press("Play on")
    expect(page.locator(".seats .standing")).to_have_text(["out, fourth"])
    expect(page.locator(".board .boat")).to_have_count(4)
    resign(phone)
    expect(page.locator(".seats .standing")).to_have_count(2)
    resign(phone)
    expect(page.locator(".seats .standing")).to_have_text(["out, third", "out, fourth", "out, second", "winner"])
    expect(page.locator(".table-podium li")).to_have_text(
        ["Gran1stScore 3", "Leo2ndScore 2", "Mia3rdScore 1", "Dad4thScore 0"]
    )
    for width, height in [(900, 680), (1024, 760), *SIZES]:
        page.set_viewport_size({"width": width, "height": height})
        assert phone.scrolls() == (False, False), (width, height)
        expect(page.locator(".seats .near")).to_be_in_viewport(ratio=0.99)
    phone.press(page.get_by_role("button", name="second chances"))
    expect(page.locator(".table-podium")).to_have_count(0)
    assert phone.table()["start"].endswith("reroll")
    expect(page.locator(".seats .wins")).to_have_text(["1", "0", "2", "3"])
