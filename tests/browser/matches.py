"""Steps for tests that play, save and move matches."""

import re

from playwright.sync_api import expect

from omba import Position, engine
from tests.browser.indexed_db import first_move, shown_game, shown_turns, until
from tests.browser.test_friends import confirm, open_roster
from tests.browser.test_saving import restore, save
from tests.browser.visitor import LONG

PIP = {"kind": "bot", "level": "pip"}
NO_FLOW = "setInterval(() => dispatchEvent(new Event('visibilitychange')), 100);"
"""A match goes on by itself unless the player does something, and a busy machine may be too late for that."""


def card(player):
    return player.page.locator(".game-card")


def sit(player, seat):
    player.visit(f"/table/{seat.table['id']}/{seat.token}")
    player.page.wait_for_url(re.compile(r"#/table/\w+$"))
    expect(player.headline).to_be_visible()


def begin(player):
    player.press("Play Pip")
    expect(player.main).to_have_text("Roll", timeout=LONG)
    return player


def play_a_turn(player):
    player.roll()
    first_move(player)
    expect(shown_turns(player)).to_have_count(2)


def watch_until(player, words):
    """Moves a paused clock on, in steps too short to pass a roll that is being shown, until the prompt says that."""
    until(player, lambda: player.page.clock.run_for(200) or words in player.prompt.text_content())


def see_result(player):
    """The page notes a result only after it has painted it."""
    until(player, lambda: (game := shown_game(player)).get("resultSeen") and "result" in game)


def forget_games(player):
    """On the list of all games."""
    player.press("Forget these games")
    confirm(player, "Forget them")
    expect(player.control("Play Pip")).to_be_visible()
    expect(card(player)).to_have_count(0)


def saved(player):
    player.visit("/progress")
    player.page.locator(".saving").wait_for()  # The first screen may have the same button.
    return save(player)


def take_file(player, file, says="Restored", answer=None):
    player.visit("/progress")
    restore(player, file, says, answer)
    player.visit("/")
    return player


def private_link(player):
    open_roster(player)
    player.press("Move to another device")
    return player.page.get_by_label("Private link")


def move_to_server(player):
    link = private_link(player)
    player.press("Move it to the server")
    return link.input_value()


def next_game(seat):
    seat.table = seat.http.post(f"{seat.path}/rematch", headers=seat.headers).raise_for_status().json()


def play_well(seat, die):
    """To the end of the game, and with luck: the player rolls a face that has a move whenever there is one."""
    while (table := seat.wait_for_bots())["status"] != "finished":
        position = Position.parse(table["position"])
        if table["roll"]:
            seat.act("move", move=str(engine.bot("mora", 1).choose(position, table["roll"])))
            continue
        face = die(position.safe_faces(table["turn"]) or [1])
        if table["dice"] == "entered":
            seat.act("roll", face=face)
        else:
            die.load(face)
            seat.act("roll")


def win_match(seat, die):
    play_well(seat, die)
    while not seat.table["match_winner"]:
        next_game(seat)
        play_well(seat, die)
