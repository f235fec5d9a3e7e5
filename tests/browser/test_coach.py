import pytest
from playwright.sync_api import expect

from omba.coach.puzzles import puzzle
from tests.browser.indexed_db import shown_game
from tests.browser.screens import NAMES, play, refutation, second_look
from tests.support.playing import HERE


def first_choices(player):
    return shown_game(player)["firstChoices"]


def test_the_coach_holds_back_a_serious_mistake_once_and_never_blocks_a_move(phone, die):
    phone.page.clock.install()
    die.load(3)
    phone.sit(HERE, HERE).roll()
    phone.move(None, "a2")
    assert (phone.turns(), first_choices(phone)) == (["3:@a2"], {})

    second_look(phone, die)
    expect(phone.prompt).to_contain_text("It lowers your chance by 22%. Take moves away from a rival")
    assert phone.turns() == []
    phone.page.reload()
    phone.move(None, "c2")
    assert (phone.turns(), first_choices(phone)) == (["3:@c2"], {"0": "@a2"})

    # The review shows the first choice, and doesn't praise the best move that took its place.
    second_look(phone, die)
    phone.page.reload()
    phone.move(None, "b3")
    assert first_choices(phone) == {"0": "@a2"}
    phone.visit(f"/review/{shown_game(phone)['id']}")
    expect(phone.prompt).to_contain_text("the first choice was @a2")
    expect(phone.page.get_by_text("Well found!")).to_have_count(0)

    unanswered = []
    for trouble in (lambda route: route.fulfill(status=503), lambda route: unanswered.append(route)):  # noqa: PLW0108
        phone.page.route("**/verdict", trouble)
        die.load(3)
        phone.sit(HERE, HERE).roll()
        with phone.page.expect_request("**/verdict"):
            play(phone, "@a2")
        phone.page.clock.fast_forward(2500 if unanswered else 0)
        expect(phone.page.locator(".note")).to_have_text("The coach couldn’t check that move.")
        expect(phone.main).to_contain_text("Roll")
        assert (phone.turns(), first_choices(phone)) == (["3:@a2"], {})
    unanswered.pop().abort()


@pytest.mark.slow
def test_a_daily_puzzle_that_was_shown_stays_unsolved_and_a_solved_one_stays_solved(phone):
    def reopen(path):
        phone.visit("/")
        expect(phone.prompt).to_have_count(0)
        phone.visit(path)

    shown, solved = puzzle("easy", 20270309), puzzle("easy", 20270310)
    phone.visit("/today/2027-03-09")
    play(phone, shown.analysis.moves[-1].move)
    phone.press("Show me")
    reopen("/today/2027-03-09")
    play(phone, shown.answers[0])
    expect(phone.prompt).to_contain_text("Best:")
    reopen("/today/2027-03-10")
    play(phone, solved.answers[0])
    expect(phone.prompt).to_contain_text("Yes")
    reopen("/today/2027-03-10")
    expect(phone.prompt).to_contain_text("You have solved this one.")


def test_a_hint_with_no_reason_shows_the_refutation_and_then_its_own_move(phone, die):
    refutation(phone, die)
    expect(phone.prompt).to_contain_text("then rolls a 4, the reply Enter to a2 leaves you 24%")
    expect(phone.spot("a2")).to_have_attribute("aria-label", f"a2, one cube: {NAMES[1]}")
    phone.press("Back")
    phone.press("Move to b1")
    expect(phone.main).to_contain_text("Roll")
    assert phone.turns() == ["1:b2-b1"]
