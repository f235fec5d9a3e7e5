import re

import pytest
from playwright.sync_api import expect

from omba.coach.lesson import LESSON
from tests.browser.indexed_db import shown_game, until
from tests.browser.learner import play, take_lesson, take_step
from tests.browser.player import PHONE
from tests.browser.reading import SMALLEST, unreadable

VOICES = """
window.voices = []; window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.assign(speechSynthesis, {
    getVoices: () => voices,
    speak: ({ text, voice }) => heard.push(`${voice.voiceURI}: ${text}`),
    cancel: () => heard.push("stop"),
});
window.addVoice = (voiceURI, lang, localService) => {
    voices = [...voices, { voiceURI, lang, localService }];
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
};
"""


def bubble(player):
    return player.page.locator(".bubble")


def test_the_lesson_asks_the_server_nothing_fits_every_step_and_leads_to_a_game(browse, server):
    child = browse(server.url, phone=True)
    asked = []
    child.page.on("request", lambda request: re.search("/outlook|/lesson", request.url) and asked.append(request.url))
    child.visit("/lesson")
    child.page.set_viewport_size(SMALLEST)

    def assert_fits():
        assert (child.scrolls(), unreadable(child)) == ((False, False), [])

    take_lesson(child, assert_fits)
    assert asked == []
    child.page.set_viewport_size(PHONE)
    child.press_twice("Play Pip")
    expect(child.page.locator(".seats")).to_be_visible()
    table = child.table_id
    until(child, lambda: shown_game(child).get("summary"))
    child.page.go_back()
    child.press("Resume with Pip")
    child.page.wait_for_url(f"**/table/{table}")


@pytest.mark.slow
def test_a_hand_points_a_cube_is_dragged_and_pip_answers_a_wrong_move(browse, server):
    child = browse(server.url, phone=True)
    child.page.clock.install()
    child.visit("/lesson")
    hand = child.page.locator(".hand")
    expect(child.control("Roll the die")).to_be_visible()
    child.page.clock.run_for(4500)
    expect(hand).to_be_visible()
    for step in LESSON[:2]:
        take_step(child, step)
        child.press("Next")
    expect(hand).to_be_visible()
    child.drag_finger(child.middle("a2"), child.middle("c2"))
    child.press("Next")

    play(child, next(move for move in LESSON[3].replies if str(move) == "a2-b1"))
    expect(bubble(child)).to_have_text("Oops! Then I climb on you.")
    expect(child.spot("b1")).to_have_accessible_name(re.compile("Pip.*You|You.*Pip"))
    child.assert_accessible()
    child.press("Try again")
    play(child, LESSON[3].answers[0])
    expect(bubble(child)).to_contain_text("Trapped!")
    child.page.reload()
    expect(bubble(child)).to_contain_text("Trapped!")


@pytest.mark.slow
def test_a_keyboard_is_led_through_the_whole_lesson(browse, server):
    player = browse(server.url)
    player.visit("/lesson")
    expect(player.control("Roll the die")).to_be_visible()
    player.enter()
    for step in LESSON[:-1]:
        expect(player.log).to_contain_text(player.words[f"lesson.{step.name}"])
        if step.answers:
            move = step.answers[-1]
            expect(player.page.locator("button[data-spot]:focus")).to_be_visible()
            if len({it.origin for it in step.position.moves(step.roll)}) > 1:
                player.spot(str(move.origin)).focus()
                player.enter()
                expect(player.spot(str(move.origin))).not_to_be_focused()
            player.spot(str(move.end)).focus()
            player.enter()
        else:
            expect(player.control("1: unsafe")).to_be_focused()
            player.assert_accessible()
            player.page.keyboard.press("Tab")
            player.enter()
        expect(player.control("Next")).to_be_focused()
        player.enter()
    for name in ("Roll the die", "Next"):
        expect(player.control(name)).to_be_focused()
        player.enter()
    expect(player.control("Play Pip")).to_be_focused()


def test_pip_reads_aloud_only_with_an_offline_voice_of_the_pages_language(browse, server):
    child = browse(server.url, script=VOICES)
    child.visit("/lesson")
    child.page.evaluate("addVoice('remote', 'en-GB', false), addVoice('german', 'de-DE', true)")
    expect(bubble(child)).to_be_visible()
    expect(child.control("Read aloud")).to_have_count(0)
    child.page.evaluate("addVoice('local', 'en_US', true)")
    child.press("Read aloud")
    child.page.wait_for_function("() => heard.length === 1")
    child.press("Roll the die")
    child.page.wait_for_function("() => heard.length === 3")
    child.press("Menu")
    child.page.get_by_label("Sound").uncheck()
    child.page.wait_for_function("() => heard.length === 4")
    hello, enter = (f"local: {child.words[key]}" for key in ("lesson.hello", "lesson.enter"))
    assert child.page.evaluate("heard") == [hello, "stop", enter, "stop"]
