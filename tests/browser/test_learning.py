import json
import re

from playwright.sync_api import expect

from omba import Position, engine
from omba.coach.puzzles import puzzle
from tests.browser.indexed_db import answer_read, until
from tests.browser.test_friends import give_the_last_seat_to_a_bot
from tests.support.playing import BOT, HERE, OPEN

# South has a 3 and misses North's entrance, which is worth 74% against 52%.
BLUNDER = '[South "Ana"]\n[North "Ben"]\n\n3:@a2 2:@b2 resign:S\n'


def play(player, move):
    player.move(move.origin is not None and str(move.origin), str(move.end))


def kept_progress(player):
    return json.loads(player.page.evaluate("localStorage['omba.v1.progress']"))


def test_a_waiting_guest_is_offered_the_lesson_and_told_when_the_game_begins(desk, browse):
    desk.sit(HERE, OPEN, OPEN)
    guest = browse(desk.page.url, phone=True)
    guest.press("Take a seat")
    guest.press("Learn in 2 minutes")
    give_the_last_seat_to_a_bot(desk)
    expect(guest.page.get_by_role("alert")).to_contain_text("Your game has begun")
    guest.press("Back to the table")
    expect(guest.page.locator(".seats")).to_be_visible()
    expect(guest.control("Hint")).to_have_count(0)


def test_a_hint_shows_the_best_move_and_its_win_is_counted_apart(phone, die):
    die.load(3, 1)
    phone.page.clock.install()
    phone.sit(HERE, BOT).roll()
    phone.press("Hint")
    expect(phone.prompt).to_contain_text("Hint: Enter to b3", timeout=60_000)
    with answer_read(phone, f"**/api/tables/{phone.table_id}"):
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.run_for(100)
    expect(phone.prompt).to_contain_text("entrance")
    with phone.moving_on():
        phone.press("Move to b3")
    phone.play_out()
    phone.press("Review")
    expect(phone.page.get_by_role("button", name="With help")).to_contain_text("Turn 1")
    expect(phone.page.get_by_text("No mistake worth naming")).to_have_count(0)
    phone.page.reload()
    expect(phone.page.get_by_text("Exact chances: 58% at the start")).to_be_visible()
    phone.visit("/progress")
    expect(phone.page.locator(".tally", has_text="Bruno")).to_contain_text(re.compile("0 of 1.*with help.*1"))
    expect(phone.page.get_by_text("Decisions: 0. Games: 0.")).to_be_visible()


def test_a_record_is_pasted_or_opened_and_reviewed_and_its_mistake_tried_again(phone):
    phone.go("Open a record")
    box = phone.page.get_by_label("Or paste it here")
    box.fill(BLUNDER.replace("2:@b2", "1:@b2"))
    phone.press("Review")
    expect(phone.page.get_by_role("alert")).to_contain_text("Line 4, turn 2: b2 takes 2")
    expect(box).to_have_value(re.compile("1:@b2"))
    phone.assert_accessible()

    box.fill(BLUNDER)
    phone.press("Review")
    expect(phone.prompt).to_contain_text("There was a better move", timeout=60_000)
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("Ana resigned")
    assert "@b3" not in phone.page.locator("body").text_content()
    phone.press("Try again")
    expect(phone.page.locator(".board")).to_be_in_viewport(ratio=1)
    stepping = phone.control("Later turn").bounding_box()
    phone.press("Later turn")
    assert phone.control("Later turn").bounding_box() == stepping
    phone.press("Earlier turn")
    for end, verdict in (("c2", "There is a better move"), ("b3", "best move!")):
        phone.press("Try again")
        phone.page.locator(".board.playable").wait_for()
        phone.press(phone.spot(end))
        phone.press(f"Move to {end}")
        expect(phone.prompt).to_contain_text(verdict)
    phone.press("See why")
    expect(phone.prompt).to_contain_text("Best: Enter to b3")
    expect(phone.page.locator(".ranking li").first).to_have_text(re.compile(r"@b3.*74\.0%.*best"))
    phone.assert_accessible()

    phone.visit("/open")
    file = {"name": "game.omba", "mimeType": "text/plain", "buffer": BLUNDER.replace("Ana", "Zoë").encode("utf-8-sig")}
    phone.page.get_by_label("From a file").set_input_files(file)
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("Zoë resigned", timeout=60_000)


def test_a_puzzle_is_missed_and_then_solved_and_only_the_first_try_counts(browse, server):
    seeded = "localStorage['omba.v1.puzzle'] ??= JSON.stringify({ grade: 'medium', seed: 7 })"
    player = browse(f"{server.url}/#/puzzles", phone=True, script=seeded)
    posed = puzzle("medium", 7)
    expect(player.prompt).to_contain_text("Find the best move", timeout=60_000)
    expect(player.main).to_contain_text("Choose")
    player.assert_accessible()
    play(player, posed.analysis.moves[-1].move)
    expect(player.prompt).to_contain_text("There is a better move")
    player.press("Try again")
    expect(player.main).to_contain_text("Choose")
    play(player, posed.answers[0])
    expect(player.prompt).to_contain_text("best move!")
    assert kept_progress(player)["puzzles"] == {"medium": {"tried": 1, "won": 0}}
    player.press("Next puzzle")
    expect(player.prompt).to_contain_text("Find the best move")


def test_a_position_is_set_up_analysed_shared_and_played_on(phone, browse):
    phone.go("Analysis board")
    expect(phone.control("Set up a position")).to_be_in_viewport()
    phone.press("Set up a position")
    b2 = phone.page.get_by_role("button", name="b2,")
    for _ in range(4):
        phone.press(b2)
    expect(phone.page.get_by_role("alert")).to_have_text("South has 4 cubes on the board, and each player has only 3.")
    phone.assert_accessible()
    phone.press(phone.page.get_by_label("Remove"))
    b2.focus()
    for _ in range(3):
        phone.page.keyboard.press("Enter")
    phone.press(phone.page.get_by_role("group", name="Whose turn").get_by_label("North"))
    phone.press(phone.page.locator("main").get_by_role("button", name="Analyse"))
    phone.press(phone.page.get_by_role("radio", name="3:"))

    position = Position.parse(".,.,./.,S,./.,.,. SN N 3")
    best = engine.analyse(position, 3).moves[0]
    friend = browse(phone.page.get_by_label("Link to this position").input_value())
    first = friend.page.locator(".ranking button").first
    expect(first).to_contain_text(f"{best.move}{best.chances['N']:.1%}", timeout=60_000)
    friend.assert_accessible()
    first.click()
    expect(friend.page.get_by_role("heading", name="South")).to_be_visible()
    friend.page.go_back()
    expect(friend.page.get_by_role("heading", name="North")).to_be_visible()
    friend.press("Play on against the computer")
    expect(friend.main).to_have_text("Roll")
    assert friend.table()["start"] == str(position)

    friend.visit("/analyse/.,.,._.,SX,._.,.,.~SN~S~3")
    expect(friend.page.get_by_role("alert")).to_contain_text("on b2 is not a stack")
    expect(friend.page.get_by_label("As text")).to_have_value(".,.,./.,SX,./.,.,. SN S 3")


def test_a_slow_answer_never_lets_the_last_position_take_the_place_of_the_next(desk):
    faces, held = desk.page.locator(".rolls"), []
    desk.visit("/analyse")
    desk.press("Set up a position")
    desk.press(desk.page.get_by_role("button", name="b2,"))
    analyse = desk.page.locator("main").get_by_role("button", name="Analyse")
    expect(analyse).to_be_enabled()
    desk.page.route("**/outlook", lambda route: held.extend([route]))
    desk.press(analyse)
    until(desk, lambda: held)
    expect(faces).to_have_count(0)
    held.pop().continue_()

    desk.press(desk.page.locator(".ranking button").first)
    until(desk, lambda: held)
    after_the_move = desk.page.url
    desk.press(faces.get_by_role("radio", name="3:"))
    expect(desk.page).to_have_url(f"{after_the_move}/3")
    held.pop().abort()
