import re

import pytest
from playwright.sync_api import expect

from omba.coach.review import review_turn
from tests.support.games import played


def game_with_many_mistakes_and_two_answers():
    for seed in range(200):
        record = played("random", "master", seed=seed)
        turns = enumerate(map(review_turn, record.positions, record.turns))
        mistakes = {index: turn for index, turn in turns if turn.mistake and index}
        for index, turn in mistakes.items():
            for move in turn.answers:
                if len(mistakes) > 5 and move != turn.best and move.origin is None and record.winner == "N":
                    return record, len(mistakes), index, move
    raise AssertionError("no such game")


@pytest.mark.slow
def test_every_mistake_is_reached_and_an_equally_good_move_is_the_one_explained(phone):
    record, count, index, move = game_with_many_mistakes_and_two_answers()
    phone.go("Open a record")
    phone.page.get_by_label("Or paste it here").fill(str(record.tagged(StandIn="1")))
    phone.press("Review")
    verdict = phone.page.locator(".verdict")
    expect(verdict).to_contain_text("because a bot stood in: 1.", timeout=60_000)
    expect(verdict).to_contain_text("Shares of the result")
    assert max(map(int, re.findall(r"(\d+)%", phone.page.locator("main").inner_text()))) <= 100
    for part in (".verdict h1", ".board-room", ".prompt", ".pinned"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)
    board = phone.page.locator(".board-room").bounding_box()
    assert board["y"] + board["height"] <= phone.prompt.bounding_box()["y"]
    listed = phone.page.locator("button.spread:has(.danger)")
    expect(listed).to_have_count(count)
    for place in range(1, count):
        phone.press("Next mistake")
        expect(listed.nth(place)).to_have_attribute("aria-current", "true")

    phone.press(listed.filter(has_text=f"Turn {index + 1}:"))
    phone.press("Try again")
    phone.page.locator(".main.choosing").wait_for()
    phone.press(phone.spot(str(move.end)))
    phone.press(f"Move to {move.end}")
    phone.press("See why")
    expect(phone.prompt).to_contain_text(f"Best: Enter to {move.end}")
    phone.press(phone.page.locator(".aside > .card button").last)
    expect(phone.page.locator(".board-room")).to_be_in_viewport(ratio=0.99)
    phone.page.get_by_role("slider").fill("0")
    expect(phone.prompt).to_contain_text("this move doesn’t count")
    phone.assert_accessible()
