"""The screens that show a child less: few words, and no figures until she asks for them."""

import re

import pytest
from playwright.sync_api import expect

from omba import Square
from omba.coach.hints import hint
from omba.coach.puzzles import puzzle
from omba.coach.refutation import refute
from omba.coach.review import review_turn
from tests.browser.matches import PIP, sit
from tests.browser.player import catalogue
from tests.browser.screens import play
from tests.browser.test_matches import resign
from tests.browser.test_places import WEST_IS_BLOCKED
from tests.browser.test_saving import restore, with_games
from tests.browser.test_turn import SIMPLE, WORDS, assert_brief
from tests.support.games import played
from tests.support.playing import HERE, OPEN, Visitor

DIGIT = re.compile(r"[\d%]")
FAMILY = [{**HERE, "name": name} for name in ("Mia", "Dad", "Leo", "Gran")]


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


def test_every_reason_fits_a_turn_of_four():
    """Omba, four names, Undo, Hint and a heading of three words leave six of the sixteen."""
    english = catalogue("en")
    reasons = [english.get(f"{key}.plain", text) for key, text in english.items() if re.match("because|idea", key)]
    assert max(len(reason.split()) for reason in reasons) == 6


def test_a_table_of_four_has_few_words_with_a_real_die_and_two_players_out(browse, server):
    child = browse(server.url, script=SIMPLE)
    child.sit(*FAMILY, start=WEST_IS_BLOCKED, dice="entered", match=3, hints=True).press("1")
    expect(child.prompt).to_contain_text("No square takes a 1.")
    assert_brief(child, 22)
    child.press("Play on")
    resign(child)
    expect(child.page.locator(".toast")).to_have_text("Mia resigned")
    expect(child.page.locator(".standing:has(.medal)")).to_have_text(["out, third", "out, fourth"])
    assert_brief(child, 16)


@pytest.mark.slow
def test_a_table_of_four_has_few_words_with_the_coachs_warning_and_a_hint(browse, server, http, die):
    family = Visitor.host(http, *FAMILY, match=3, hints=True)
    for seat in "WE":
        family.act("resign", seat=seat)
    # The page passes over a coach who is slow, so the verdict is fetched beforehand.
    question = {"position": family.table["position"], "roll": 3, "move": "@a2"}
    verdict = http.post("/api/page/verdict", json=question, timeout=60).raise_for_status().json()
    die.load(3)
    child = browse(server.url, script=SIMPLE, settings={"coach": True})
    child.page.route("**/api/page/verdict", lambda route: route.fulfill(json=verdict))
    sit(child, family)
    child.roll()
    play(child, "@a2")
    expect(child.prompt).to_contain_text("Are you sure?")
    assert_brief(child, 16)
    child.press("Hint")
    expect(child.prompt).to_contain_text("Try this")
    assert_brief(child, 16)


@pytest.mark.slow
def test_a_flat_tablet_has_few_words_with_a_hint_and_after_an_undo(browse, server, die):
    die.load(1)
    child = browse(server.url, phone=True, viewport={"width": 1024, "height": 768}, script=SIMPLE)
    child.sit(*FAMILY, start=WEST_IS_BLOCKED, match=3, hints=True).press("Roll")
    expect(child.prompt).to_contain_text("No square takes a 1.")
    assert len(child.page.evaluate(WORDS)) <= 22
    child.press("Play on")
    die.load(1)
    child.roll()
    play(child, "@b3")
    child.press(child.page.locator(".flat .undo"))
    expect(child.page.locator(".toast")).to_have_text("Undone")
    expect(child.log).to_contain_text("Undone: Leo rolled 1 and entered to b3")
    assert len(child.page.evaluate(WORDS)) <= 16
    child.press("Hint")
    expect(child.prompt).to_contain_text("Try this")
    assert len(child.page.evaluate(WORDS)) <= 16


@pytest.mark.slow
def test_a_table_that_waits_for_a_friend_has_few_words_and_tells_a_screen_reader_all(browse, server, http, die):
    die.load(1)
    child = browse(server.url, phone=True, script=SIMPLE, clock=True)
    child.sit(HERE, OPEN, PIP, PIP, patience=172_800)
    Visitor(http, None, {"id": child.table_id}).invite("Ben")
    expect(child.prompt).to_contain_text("The table waits 2 days more. Then a bot may stand in.")
    assert_brief(child, 16)
    child.roll()
    child.take_step("move")
    expect(child.prompt).to_contain_text("Ben is away. The game is saved.")
    assert len(child.page.evaluate(WORDS)) <= 16
    watcher = browse(child.page.url, phone=True, script=SIMPLE)
    expect(watcher.prompt).to_contain_text("If one is yours, ask the host for a new link.")
    assert_brief(watcher, 16)
    # Each new socket would set the clock right again.
    child.page.route("**/api/page/about", lambda route: route.abort())
    child.page.clock.fast_forward("49:00:00")
    expect(child.control("Let a bot stand in")).to_be_visible()
    assert_brief(child, 16)


@pytest.mark.slow
def test_the_menu_has_the_turns_and_the_rules(browse, server):
    child = browse(server.url, phone=True, script=SIMPLE).sit()
    child.press("Menu")
    expect(child.control("Rules")).to_be_visible()
    child.press("Turns")
    expect(child.page.get_by_text("No turns yet.")).to_be_visible()
