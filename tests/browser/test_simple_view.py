"""The screens that show a child less: no figures, until she asks for them."""

import re

import pytest
from playwright.sync_api import expect

from omba import Square
from omba.coach.hints import hint
from omba.coach.puzzles import puzzle
from omba.coach.refutation import refute
from omba.coach.review import review_turn
from tests.browser.screens import play
from tests.browser.test_saving import restore, with_games
from tests.support.games import played

DIGIT = re.compile(r"[\d%]")


def assert_no_figures(player):
    for part in (".above", ".prompt .words"):
        expect(player.page.locator(part)).not_to_contain_text(DIGIT)
    assert player.scrolls() == (False, False)
    player.assert_accessible()


def game_with_a_find_and_a_mistake():
    for seed in range(200):
        record = played("pip", "bruno", seed=seed).tagged(North="Casual bot")
        own = [(review_turn(*it), *it) for it in zip(record.positions, record.turns, strict=False) if it[0].turn == "S"]
        worst, position, turn = max(own, key=lambda it: it[0].loss)
        if worst.mistake and any(it[0].credit for it in own):
            return record, position, turn
    raise AssertionError("no such game")


def test_her_review_is_her_best_move_and_then_her_worst_to_try_again(phone):
    record, position, turn = game_with_a_find_and_a_mistake()
    phone.visit("/progress")
    restore(phone, with_games([{"id": "one", "record": str(record)}]), "Restored 1 player")
    phone.in_simple_view()
    phone.press("All your games")
    phone.press(phone.page.locator(".history a"))
    expect(phone.prompt).to_contain_text("Your best move", timeout=60_000)
    assert_no_figures(phone)
    phone.press("One to try again")
    play(phone, hint(position, turn.roll).move)
    expect(phone.prompt).to_contain_text("that’s the best move!")
    assert_no_figures(phone)

    phone.press("Show the figures")
    phone.page.reload()
    expect(phone.page.get_by_text("Exact chances")).to_be_visible()
    expect(phone.prompt).to_contain_text("There was a better move")
    card, chart = (phone.page.locator(part).bounding_box() for part in (".at-hand", ".chart"))
    assert card["y"] + card["height"] <= chart["y"]


@pytest.mark.slow
def test_a_wrong_answer_is_met_by_its_reply(phone):
    posed = puzzle("easy", 7)
    wrong = posed.analysis.moves[-1].move
    found = refute(posed.position, posed.roll, posed.analysis, wrong)
    result = posed.position.play(posed.roll, wrong).play(found.roll, found.reply)
    phone.in_simple_view()
    phone.visit("/puzzles/easy/7")
    play(phone, wrong)
    expect(phone.prompt).to_contain_text("can do now")
    assert_no_figures(phone)
    for square, stack in zip(Square, result.stacks, strict=True):
        height = {0: "empty", 1: "one cube"}.get(len(stack), f"{len(stack)} cubes")
        expect(phone.spot(str(square))).to_have_accessible_name(re.compile(f"{square}, {height}"))
    phone.press("Try again")
    play(phone, posed.answers[0])
    expect(phone.prompt).to_contain_text("best move!")
