"""All that the site offers, with its host stopped. Each path also proves that no module it needs was left out."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from omba import Position, engine
from omba.coach.puzzles import of_day, puzzle
from tests.browser.learner import take_lesson
from tests.browser.player import Player, catalogue, new_browser, slow
from tests.browser.test_saving import SAMPLE, changed, players_in, restore, save, unfinished
from tests.browser.visitor import LONG, NO_PYTHON, play_out, saved_file, sees, set_up
from tests.support.by_sight import READY
from tests.support.static_host import StaticHost

BLUNDER = '[South "Zoë"]\n[North "Ben"]\n\n3:@a2 2:@b2 resign:S\n'
CHOOSE_PUZZLE = """(puzzle) => {
    localStorage["omba.v1.puzzle"] = JSON.stringify(puzzle);
    dispatchEvent(new StorageEvent("storage", { key: "omba.v1.puzzle" }));
}"""


@pytest.fixture(scope="module")
def in_flight(chromium, site):
    """Someone who has opened the link once, and is now in flight mode."""
    with new_browser(chromium) as browser:
        with StaticHost({"/games/omba/": site}) as host:
            first = Player(browser.new_page(), f"{host.url}/games/omba/", touch=False)
            first.page.add_init_script(NO_PYTHON)
            first.visit("/")
            sees(first, READY)
            first.page.close()
        assert first.errors == []
        browser.set_offline(True)
        yield Player(browser.new_page(), first.url, touch=False)


@pytest.fixture
def child(in_flight):
    """On the first screen of the tab that earlier tests used, where Python has already started."""
    in_flight.errors.clear()
    in_flight.visit("/")
    yield in_flight
    assert in_flight.errors == []


@pytest.fixture
def newcomer(in_flight):
    """Opens the link again, with the site kept and nothing else."""
    page = in_flight.page
    page.goto("about:blank")
    forget = {"origin": in_flight.url.removesuffix("/games/omba"), "storageTypes": "local_storage,indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", forget)


def play(player, move):
    player.move(move.origin is not None and str(move.origin), str(move.end))


@pytest.mark.usefixtures("newcomer")
def test_a_whole_game_against_the_master_is_saved_reviewed_and_played_again(child):
    sees(child, READY)
    set_up(child, "master")
    child.roll()
    child.press("Hint")
    sees(child, "Hint: Enter to")
    record = play_out(child)
    assert record.tags["North"] == "Mora bot"
    file = saved_file(child)

    child.press("Review")
    sees(child, "Exact chances: 58% at the start")
    child.page.go_back()
    child.press("Rematch")
    expect(child.page.get_by_role("heading", name="Game 2")).to_be_attached()
    assert play_out(child).start.turn == "N"

    child.visit("/progress")
    expect(child.page.locator(".tally", has_text="Mora")).to_contain_text("of 2")
    child.visit("/open")
    child.page.get_by_label("From a file").set_input_files(file)
    sees(child, f"Exact chances: {42 if record.winner == 'S' else 58}% at the start")


@pytest.mark.slow
def test_every_bot_plays_under_the_options(child):
    set_up(child, "beginner", "casual", "strong", cubes=2, options=["Any entrance"])
    assert play_out(child).start == Position.start(players=4, cubes=2, any_entrance=True)
    child.press("Review")
    sees(child, "Partly estimated chances")


@pytest.mark.parametrize(("levels", "cubes"), [(["strong"], 2), slow(["master", "master"], 3), slow(["master"], 6)])
@pytest.mark.slow
def test_bots_play_with_a_second_roll(child, levels, cubes):
    set_up(child, *levels, cubes=cubes, options=["Second chances"])
    assert play_out(child).start == Position.start(players=len(levels) + 1, cubes=cubes, reroll=True)


def test_two_people_play_with_a_real_die_and_take_a_move_back(child):
    child.go("On this device")
    child.page.get_by_label("South: name").fill("Zoë")
    child.press(child.page.get_by_text("Options"))
    child.page.get_by_label("Use a real die").check()
    child.press("Start the game")
    child.press("3")
    child.move(None, "a2")
    child.press("Undo")
    expect(child.main).to_contain_text("Choose")
    child.move(None, "c2")
    child.press("Menu")
    child.press("Resign: North")
    child.press(child.page.get_by_role("dialog").get_by_role("button", name="Resign"))
    record = play_out(child)
    assert [str(turn) for turn in record.turns] == ["3:@c2", "resign:N"]
    assert (record.tags["South"], record.tags["Dice"]) == ("Zoë", "entered")


@pytest.mark.slow
def test_the_lesson_and_puzzles_of_every_grade_are_there(child):
    child.go("Learn in 2 minutes")
    take_lesson(child)
    for grade in ("easy", "medium", "hard"):
        child.visit("/")
        child.page.evaluate(CHOOSE_PUZZLE, {"grade": grade, "seed": 7})
        child.go("Puzzles")
        expect(child.main).to_contain_text("Choose", timeout=LONG)
        play(child, puzzle(grade, 7).answers[0])
        expect(child.prompt).to_contain_text("best move!")
    child.visit("/today/2027-03-09")
    expect(child.main).to_contain_text("Choose", timeout=LONG)
    play(child, puzzle(*of_day(date(2027, 3, 9))).answers[0])
    expect(child.control("More puzzles")).to_be_visible()
    child.visit("/today/soon")
    sees(child, "not in the calendar")


def test_positions_are_analysed_and_records_read_as_they_are_natively(child):
    position = Position.parse(".,.,./.,S,./.,.,. SN N 3")
    best = engine.analyse(position, 3).moves[0]
    child.visit("/analyse/.,.,._.,S,._.,.,.~SN~N~3/3")
    first = child.page.locator(".ranking button").first
    expect(first).to_contain_text(f"{best.move}{best.chances['N']:.1%}", timeout=LONG)
    child.visit("/analyse/.,.,._.,SX,._.,.,.~SN~S~3")
    sees(child, "on b2 is not a stack")

    for encoding, shown in [("utf-8-sig", "Zoë resigned"), ("cp1252", "pick the encoding UTF-8")]:
        child.visit("/open")
        file = {"name": "game.omba", "mimeType": "text/plain", "buffer": BLUNDER.encode(encoding)}
        child.page.get_by_label("From a file").set_input_files(file)
        sees(child, shown)
    child.visit("/open")
    child.page.get_by_label("Or paste it here").fill(BLUNDER.replace("2:@b2", "１:@b2"))
    child.press("Review")
    sees(child, "Line 4, turn 2: b2 takes 2")


@pytest.mark.slow
def test_every_language_and_the_licences_are_there(child):
    child.press("Menu")
    for language in ("it", "fr", "de", "ru", "en"):
        child.page.get_by_role("dialog").get_by_role("combobox").select_option(language)
        sees(child, catalogue(language)["offline.ready"])
    child.assert_accessible()
    child.press("Licences")
    expect(child.page.locator("body")).to_contain_text(
        re.compile("pyodide.*workbox|workbox.*pyodide", re.IGNORECASE | re.DOTALL)
    )


@pytest.mark.usefixtures("newcomer")
@pytest.mark.slow
def test_a_saved_file_is_restored_and_its_game_goes_on(child):
    child.visit("/progress")
    restore(child, changed("players.0.unfinished.0.table.turns", 7), "The file has a fault")
    restore(child, SAMPLE, "Restored 2 players, with 3 new games.")
    (before,), (after,) = players_in(SAMPLE)[0]["unfinished"], unfinished(players_in(save(child))[0])
    assert after["tables"] == [before["table"]]
    child.visit(f"/table/{before['id']}")
    child.roll()
