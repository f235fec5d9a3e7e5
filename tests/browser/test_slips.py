"""A slip of the finger can be put right, and a second tap never lands on a new button."""

import pytest
from playwright.sync_api import expect

from tests.browser.indexed_db import until
from tests.browser.learner import take_lesson
from tests.browser.player import catalogue, paused
from tests.support.playing import HERE

BLOCKED = ".,.,./.,.,./.,N,. SN S 3"
"""South's entrance is taken, so a 1 has no move."""
HOME_SCREEN_APP = """
    navigator.standalone = true;
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => { window.shared = [file.name, await file.text()] };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; window.madeIn = window.event?.type }
    };
"""


def type_in(player, *texts):
    box = player.page.locator(".typed-move input")
    for text in texts:
        with player.moving_on():
            box.fill(text)
            box.press("Enter")
        player.page.locator(".prompt.active, .prompt.warning").wait_for()


def shows_toast(player, text):
    """Moves a paused clock on, in steps too short to pass a toast."""
    until(player, lambda: player.page.clock.run_for(200) or player.page.locator(".toast").text_content() == text)


@pytest.mark.slow
def test_a_wrong_face_is_corrected_on_going_out_and_after_the_result(phone):
    phone.sit(start=BLOCKED, dice="entered").press_twice("1")
    expect(phone.prompt).to_contain_text("South is out")
    phone.assert_accessible()
    phone.press("Menu")
    expect(phone.page.get_by_role("button", name="Resign")).to_have_count(0)
    phone.press("Close")
    phone.press_twice(phone.page.locator(".panel").get_by_role("button", name="Wrong face?"))
    phone.assert_accessible()
    phone.press_twice("2")
    expect(phone.prompt).to_contain_text("South rolled 2")

    phone.press("Wrong face?")
    phone.press("1")
    phone.press_twice("See the result")
    expect(phone.prompt).to_contain_text("North wins!")
    phone.press("Wrong face?")
    phone.press("4")
    expect(phone.prompt).to_contain_text("South rolled 4")
    assert phone.turns() == []


@pytest.mark.slow
def test_a_keyboard_hint_plays_the_hinted_move_and_a_double_undo_takes_back_one(browse, server):
    desk = browse(server.url, clock=True).sit(dice="entered", first="N")
    type_in(desk, "1", "@b3", "3", "@a2", "2", "b3-b1", "4")
    desk.control("Hint").press("Enter")
    expect(desk.spot("b3")).to_be_focused(timeout=90_000)
    expect(desk.prompt).to_contain_text("Hint: a2 to b3")
    desk.enter()
    expect(desk.log).to_contain_text("moved from a2 to b3")
    with paused(desk.page.clock):
        desk.press_twice("Undo")
        shows_toast(desk, "Undone: South rolled 4 and moved from a2 to b3")
    assert desk.turns() == ["1:@b3", "3:@a2", "2:b3-b1"]


def test_a_typed_seven_and_a_resignation_among_three_are_put_into_words(browse, server):
    desk = browse(server.url, clock=True).sit(HERE, HERE, HERE, dice="entered")
    box = desk.page.locator(".typed-move input")
    box.fill("7")
    box.press("Enter")
    expect(desk.page.get_by_role("alert")).to_have_text("A die shows 1 to 6, not 7.")
    desk.press_twice("Menu")
    desk.press_twice("Resign: West")
    with paused(desk.page.clock):
        desk.press("Resign")
        shows_toast(desk, "West resigned")


@pytest.mark.slow
def test_enter_rolls_after_a_reload_and_a_going_out_tells_cubes_on_one_square_apart(desk, die):
    die.load(1)
    desk.sit(start=".,.,./.,.,SSS/.,.,. SN S 3").page.reload()
    expect(desk.main).to_have_text("Roll")
    desk.page.keyboard.press("Enter")
    expect(desk.prompt).to_contain_text("The other cubes on c2 are covered.")


@pytest.mark.slow
def test_the_harbour_names_every_option_and_the_lesson_leads_to_a_plain_duel(phone):
    phone.go("Change", twice=True)
    phone.press(phone.page.get_by_text("Options"))
    phone.page.get_by_role("group", name="Cubes each").get_by_label("1").check()
    phone.page.get_by_label("Use a real die").check()
    phone.press("Omba")
    phone.press("All rivals")
    expect(phone.page.locator(".plan")).to_contain_text("2 players, Pip · Cubes each: 1 · Use a real die")

    phone.go("Learn in 2 minutes", twice=True)
    take_lesson(phone)
    phone.press_twice("Play Pip")
    expect(phone.main).to_have_text("Roll")
    table = phone.table()
    assert (table["dice"], table["start"][-1], table["roll"]) == ("drawn", "3", None)


def test_a_home_screen_app_shares_a_record_and_sound_begins_in_a_tap_and_rests(browse, server):
    phone = browse(server.url, phone=True, script=HOME_SCREEN_APP, clock=True).sit()
    with paused(phone.page.clock):  # Or sound that is slow to begin would rest first.
        phone.press("Menu")
        phone.press("Save record")
        name, text = phone.page.wait_for_function("() => window.shared").json_value()
        assert (name, text) == (
            f"{phone.table_id}.omba",
            phone.page.request.get(f"{phone.url}/api/tables/{phone.table_id}/record").text(),
        )
        assert phone.page.evaluate("madeIn") == "click"
        phone.page.wait_for_function("() => audio.currentTime > 0")
        phone.page.clock.fast_forward(2000)
        phone.page.wait_for_function("() => audio.state === 'suspended'")


@pytest.mark.slow
def test_the_way_to_correct_a_face_fits_the_smallest_phone_in_every_language(browse, server):
    phone = browse(server.url, phone=True, viewport={"width": 320, "height": 568})
    phone.sit(start=BLOCKED, dice="entered").press("1")
    for language in ("ru", "de", "fr", "it"):
        phone.press(phone.page.locator("header .icon"))
        phone.page.get_by_role("combobox").select_option(language)
        phone.page.keyboard.press("Escape")
        expect(phone.control(catalogue(language)["correct.button"])).to_be_visible()
        assert phone.scrolls() == (False, False), language
