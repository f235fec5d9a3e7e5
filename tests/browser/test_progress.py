import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from omba import Seat
from omba.coach import measure
from omba.coach.counting import counted_turns
from omba.coach.progress import progress
from tests.browser.matches import begin
from tests.browser.test_saving import restore, with_games
from tests.support.games import played


def game_of(day):
    record = played("pip", "bruno", seed=day).tagged(North="Casual bot")
    date = int(datetime(2027, 1, day + 1, 12).astimezone().timestamp() * 1000)
    assessment = {"tally": tally_of(record), "mistakes": []}
    return {"id": f"game{day}", "date": date, "record": str(record), "assessment": assessment}


def tally_of(record):
    judged = [measure.judge(step) for step in measure.steps(record, counted_turns(record), Seat.S)]
    parts = measure.rolls_tally(record, Seat.S), measure.result_tally(record, Seat.S, helped=False)
    return measure.added([*parts, measure.judged_tally(judged, Seat.S)])


@pytest.mark.slow
def test_progress_and_the_rivals_screen_lead_back_to_the_match_under_way(phone):
    table = begin(phone).table_id
    phone.in_simple_view()
    for route, part in [("/progress", ".star-room"), ("/rivals/pip", ".star-goals")]:
        phone.visit(route)
        phone.page.locator(part).wait_for()
        phone.press("Resume with Pip")
        phone.page.wait_for_url(f"**/table/{table}")


def test_progress_draws_a_months_play_leads_to_practice_and_forgets(phone):
    page = phone.page
    phone.in_simple_view()
    phone.visit("/progress")
    rungs = page.locator(".rival-ladder li")
    expect(rungs.last).to_contain_text("Too few games")
    expect(page.locator("main .main")).to_have_text("Play Pip")

    games = [game_of(day) for day in range(30)]
    days = {f"2027-01-{day:02}": game["assessment"]["tally"] for day, game in enumerate(games, 1)}
    total = measure.added(days.values())
    found = progress(total, days)
    (exact,) = found["measures"]
    restore(phone, with_games(games), "30 new games")
    phone.in_simple_view()
    page.reload()
    expect(rungs.nth(6 - exact["rivals_passed"])).to_contain_text(f"You play about like {exact['like'].title()}")
    assert page.locator(".next-star progress").evaluate("(it) => it.value") == pytest.approx(found["stars"]["pip"][0])
    expect(page.locator("main")).not_to_contain_text(re.compile(r"[\d%]"))
    phone.assert_accessible()
    phone.press("Show the figures")
    expect(page.get_by_text(f"you give away {exact['recent']['mean']:.1%} per decision")).to_be_visible()
    expect(page.locator(".trend circle")).to_have_count(len(exact["periods"]))
    expect(page.locator(".tally", has_text="Bruno")).to_contain_text(f"{total['won.bruno']:.0f} of 30")
    expect(page.get_by_role("table", name="Your rolls")).to_be_visible()
    expect(page.get_by_role("link", name="Practise it")).to_have_attribute("href", "#/practice")
    phone.assert_accessible()

    phone.press("Forget my progress")
    phone.press("Forget it")
    expect(page.get_by_text("Too few decisions")).to_be_visible()
    expect(page.locator(".tally", has_text="Bruno")).to_contain_text("0 of 0")
