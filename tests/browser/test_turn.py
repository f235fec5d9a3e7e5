"""A turn that can be followed without reading."""

import pytest
from playwright.sync_api import expect

from tests.browser.matches import PIP, watch_until
from tests.browser.player import paused, slow
from tests.browser.screens import play
from tests.support.playing import BOT, HERE

STUCK = "N,S,N/S,N,S/S,NNNS,S SN S 6"
"""South has six free cubes, and no move for a 1."""
WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (texts.nextNode()) {
        const { parentElement: holder, data } = texts.currentNode;
        if (holder.checkVisibility({ visibilityProperty: true }) && !holder.closest(".unseen"))
            words.push(...data.split(/\s+/).filter((word) => /\p{L}/u.test(word)));
    }
    return words;
}"""
SIMPLE = """localStorage["omba.v1.players"] ??= '[{"id": "first", "name": "Mia", "picture": "boat", "simple": true}]'"""
SIZES = [(1280, 800), (320, 568), (568, 320), (640, 360), (360, 640)]


def assert_brief(player, most):
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        words = player.page.evaluate(WORDS)
        assert "Omba" in words
        assert len(words) <= most, words
        assert player.scrolls() == (False, False), (width, height)
        expect(player.main).to_be_in_viewport(ratio=0.99)
    assert player.spot("b2").bounding_box()["width"] >= 64


def small_dice(player):
    """The faces that are drawn on the squares."""
    return sorted(
        player.page.locator(".small-dice > g").evaluate_all("(all) => all.map((it) => it.children.length - 1)")
    )


@pytest.mark.parametrize("rivals", [slow(1), slow(2), 3])
def test_a_turn_has_few_words_and_needs_no_scrolling(browse, server, die, rivals):
    die.load(3, 2, 1, 1)
    child = browse(server.url, phone=True, script=SIMPLE, settings={"speed": "slow"}, clock=True)
    child.sit(HERE, *[BOT] * rivals)
    assert_brief(child, 16)
    child.roll()
    assert_brief(child, 16)
    child.press(child.spot("c2"))
    expect(child.prompt).to_contain_text("Tap again")
    assert_brief(child, 16)
    with paused(child.page.clock):
        child.press(child.main)
        expect(child.main).not_to_contain_text("Move to")
        watch_until(child, "rolled 2")
        assert_brief(child, 16)


@pytest.mark.slow
def test_a_hint_has_few_words_though_it_has_two_reasons(browse, server, die):
    die.load(2)
    child = browse(server.url, phone=True, script=SIMPLE)
    child.sit(HERE, PIP, start=".,.,./NNS,N,./.,S,. SN S 3", hints=True).roll()
    child.press("Hint")
    expect(child.prompt).to_contain_text("It leaves Pip no move.")
    assert_brief(child, 16)


@pytest.mark.slow
def test_the_coachs_warning_has_few_words(browse, server, die):
    child = browse(server.url, phone=True, script=SIMPLE, settings={"coach": True}, clock=True)
    die.load(3)
    child.sit(HERE, PIP, hints=True).roll()
    with paused(child.page.clock):  # A coach that takes long is passed over.
        play(child, "@a2")
        expect(child.prompt).to_contain_text("Are you sure?", timeout=60_000)
    assert_brief(child, 16)


@pytest.mark.slow
def test_a_real_die_has_few_words(browse, server):
    child = browse(server.url, phone=True, script=SIMPLE)
    child.sit(HERE, PIP, start=STUCK, dice="entered")
    assert_brief(child, 16)
    child.press("1")
    expect(child.prompt).to_contain_text("No square takes a 1.")
    assert_brief(child, 22)


def test_going_out_shows_each_cubes_faces_and_never_the_one_rolled(browse, server, die):
    die.load(1)
    child = browse(server.url, phone=True, script=SIMPLE)
    child.sit(HERE, BOT, start=STUCK).press("Roll")
    expect(child.prompt).to_contain_text("No square takes a 1.")
    assert_brief(child, 22)
    for square in ("a1", "b3"):
        child.press(child.spot(square))
        expect(child.log).to_contain_text(f"The cube on {square} could spend")
        assert small_dice(child)[0] == 2


def test_a_safe_face_shows_its_moves_and_a_square_out_of_reach_its_faces(phone, die):
    die.load(3)
    faces = phone.sit().page.locator(".near .safe-faces")
    box = faces.bounding_box()
    faces.tap(position={"x": box["width"] * 2.5 / 6, "y": box["height"] / 2})
    expect(phone.log).to_contain_text("With a 3: Enter to a2, Enter to c2, Enter to b3.")
    assert small_dice(phone) == [3, 3, 3]
    phone.roll()
    assert small_dice(phone) == []
    phone.press(phone.spot("b1"))
    expect(phone.prompt).to_contain_text("Not b1")
    assert set(small_dice(phone)) == {1, 2, 3, 4, 5, 6}


@pytest.mark.slow
def test_the_pips_are_used_up_as_the_cube_travels(browse, server, die):
    die.load(3)
    desk = browse(server.url, settings={"speed": "slow"})
    desk.sit().roll()
    desk.page.evaluate(
        """() => {
            window.spent = new Set();
            const note = () => spent.add(document.querySelectorAll(".big-die .spent").length);
            new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
        }"""
    )
    desk.move(None, "c2")
    expect(desk.prompt).to_contain_text("North")
    assert desk.page.evaluate("[...spent]") == [0, 1, 2, 3]
