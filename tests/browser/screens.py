"""Every screen, in a state that would be missed if it were lost. Each test of all the screens goes through this list.

A screen is a function that takes a player there, in any language, and returns once it has settled.
"""

import re

from playwright.sync_api import expect

from omba.coach.lesson import LESSON
from omba.coach.puzzles import puzzle
from tests.browser.learner import take_step
from tests.browser.player import paused
from tests.support.events import Club
from tests.support.playing import BOT, HERE, OPEN, client

NAMES = [letter + "wolkenstein" * 3 + "hausen" for letter in "WMÖШ"]
"""As long as a name may be, with nowhere to break."""
PEOPLE = [{**HERE, "name": name} for name in NAMES]
RECORD = f'[South "{NAMES[0]}"]\n[North "{NAMES[1]}"]\n\n3:@c2 2:@b2 1:c2-c1 resign:N\n'
MID_MOVE = {"second_look", "refutation"}
"""These belong to a half-chosen move. Leaving puts the cube back, and the screen is `choosing` again."""
SCREENS = {}


def screen(reach):
    SCREENS[reach.__name__] = reach
    return reach


def press(player, key):
    player.press(player.words[key])


def plain(route):
    def reach(player, _die):
        player.visit(route)
        player.page.locator("h1", has_not_text=player.words["home.motto"]).wait_for(state="attached")

    return reach


SCREENS.update(rules=plain("/rules"), nowhere=plain("/nowhere"))
SCREENS.update(
    harbour=plain("/rivals"), rival=plain("/rivals/otto"), learn=plain("/learn"), together=plain("/together")
)


def play(player, move):
    origin, end = re.fullmatch(r"@?(?:(\w\d)-)?(\w\d)", str(move)).groups()
    player.page.locator(".main.choosing").wait_for()
    if (spot := player.spot(origin or "reserve")).get_attribute("aria-pressed") != "true":
        player.press(spot)
    player.press(player.spot(end))
    if player.touch:
        player.press(player.page.locator(".main.choosing"))


@screen
def ladder(player, _die):
    player.visit("/progress")
    press(player, "figures.hide")
    player.page.locator(".next-star").wait_for()


@screen
def progress(player, _die):
    player.visit("/progress")
    player.page.get_by_role("heading", name="Chance given away").wait_for()


@screen
def home(player, _die):
    player.sit(*PEOPLE).press("Omba")
    expect(player.page.locator(".game-card")).to_contain_text(NAMES[1])


@screen
def setup(player, _die):
    player.visit("/setup/device")
    player.press(player.page.get_by_role("group", name=player.words["setup.players"]).get_by_label("4"))
    player.page.locator(".player-row input").first.fill(NAMES[0])


@screen
def join(player, _die):
    player.visit("/join")
    player.page.get_by_label(player.words["code.label"]).fill("ABCDE")


@screen
def lobby(player, _die):
    player.sit(*PEOPLE[:2], OPEN)
    player.page.get_by_label(player.words["invite.link"]).wait_for()


def gathering(player):
    """An event that one player has joined: its id, and its host's token."""
    made = player.page.request.post(f"{player.url}/api/events", data={"name": NAMES[2], "rounds": 3}).json()
    player.page.request.post(f"{player.url}/api/events/{made['event']['id']}/players", data={"name": NAMES[1]})
    return made["event"]["id"], made["token"]


@screen
def new_event(player, _die):
    player.visit("/event")
    player.page.get_by_label(player.words["event.name"]).fill(NAMES[0])


@screen
def hosts_desk(player, _die):
    event, token = gathering(player)
    player.page.request.post(
        f"{player.url}/api/events/{event}/rounds", data={"round": 1}, headers={"Authorization": f"Bearer {token}"}
    )
    player.visit(f"/event/{event}/{token}")
    player.page.locator(".stuck").wait_for()
    player.page.locator(".code").wait_for()


@screen
def waiting_room(player, _die):
    player.visit(f"/event/{gathering(player)[0]}")
    player.page.get_by_label(player.words["lobby.name"]).fill(NAMES[0])
    press(player, "event.join")
    player.page.locator("[aria-current=true] .who").wait_for()


@screen
def podium(player, _die):
    with client(player.url) as http:
        club = Club.of(http, 0, name=NAMES[0], rounds=1)
        for name in NAMES:
            club.join(name)
        club.begin(1)
        club.resign_all()
    player.visit(f"/event/{club.event['id']}/screen")
    player.page.locator(".accuracy").wait_for()


SCREENS.update(class_lesson=plain("/class-lesson"))


@screen
def before_the_roll(player, _die):
    player.sit(*PEOPLE)


@screen
def real_die(player, _die):
    player.sit(*PEOPLE, dice="entered")


@screen
def second_look(player, die):
    player.page.evaluate(
        """() => {
            const key = "omba.v1.settings";
            localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key] ?? "{}"), coach: true });
            dispatchEvent(new StorageEvent("storage", { key }));
        }"""
    )
    # The coach is passed over while the engine is still starting.
    player.page.request.post(f"{player.url}/api/page/hint", data={"position": ".,.,./.,.,./.,.,. SN S 3", "roll": 3})
    die.load(3)
    press(player.sit(*PEOPLE[:2]), "table.roll")
    player.page.locator(".main.choosing").wait_for()
    with paused(player.page.clock):  # Or a slow verdict would be passed over too.
        play(player, "@a2")
        expect(player.prompt).to_contain_text(player.words["coach.title"])


@screen
def refutation(player, die):
    die.load(1)
    press(player.sit(*PEOPLE[:2], start=".,S,./.,N,NS/.,.,. SN N 3"), "table.roll")
    player.page.locator(".main.choosing").wait_for()
    press(player, "hint.button")
    player.control(player.words["hint.why"]).wait_for(timeout=60_000)
    press(player, "hint.why")
    player.control(player.words["hint.back"]).wait_for()


@screen
def choosing(player, die):
    die.load(3)
    press(player.sit(*PEOPLE), "table.roll")
    player.page.locator(".main.choosing").wait_for()


@screen
def going_out(player, die):
    die.load(1)
    press(player.sit(*PEOPLE[:2], start="N,S,N/S,N,S/S,NNNS,S SN S 6"), "table.roll")
    player.page.locator(".prompt.warning .detail").wait_for()


@screen
def result(player, die):
    going_out(player, die)
    player.press(player.main)
    player.page.locator(".score, .podium").wait_for()


@screen
def all_games(player, die):
    result(player, die)
    player.visit("/games")
    expect(player.page.locator(".history")).to_contain_text(NAMES[1])


@screen
def match_won(player, die):
    die.load(2)
    press(player.sit(PEOPLE[0], BOT, start=".,.,./.,N,./.,S,. SN S 1", match=1), "table.roll")
    play(player, "b1-b2")
    press(player, "out.result")
    player.page.locator(".best-move").wait_for()


@screen
def turns(player, die):
    die.load(3, 2)
    press(player.sit(PEOPLE[0], BOT), "table.roll")
    play(player, "@c2")
    expect(player.page.locator(".turn-list li")).to_have_count(2)
    press(player, "turns.title")
    press(player, "turns.earlier")


@screen
def lesson(player, _die):
    player.visit("/lesson")
    take_step(player, LESSON[0])
    press(player, "lesson.next")
    player.page.locator(".board.playable .pointing-hand").wait_for()  # It comes by itself, and then stays.


@screen
def solved_puzzle(player, _die):
    player.visit("/puzzles/easy/7")
    play(player, puzzle("easy", 7).answers[0])
    expect(player.main).to_have_text(player.words["puzzles.next"])


@screen
def practice(player, _die):
    player.visit("/practice")
    expect(player.page.get_by_text(player.words["practice.none"])).to_be_visible()


@screen
def puzzle_on_an_idea(player, _die):
    player.visit("/practice/fresh/cover/1")
    player.page.locator(".main.choosing").wait_for()


@screen
def daily_puzzle(player, _die):
    player.visit("/today/2027-03-09")
    player.page.locator(".main.choosing").wait_for()


@screen
def analysis(player, _die):
    player.visit("/analyse")
    player.press(player.page.get_by_role("radio", name="3:"))
    player.page.locator(".ranking").wait_for()


@screen
def editor(player, _die):
    player.visit("/analyse")
    press(player, "analysis.edit")
    player.press(player.page.get_by_role("button", name="b2,"))
    player.press(player.page.get_by_label(player.words["editor.remove"]))


@screen
def pasted_record(player, _die):
    player.visit("/open")
    player.page.get_by_label(player.words["open.paste"]).fill(RECORD)


@screen
def mistake(player, die):
    pasted_record(player, die)
    press(player, "review.button")
    player.page.locator(".figures").first.wait_for()
    player.press(player.page.locator(".more .one-of input").first)
    player.control(player.words["lesson.again"]).wait_for()


@screen
def later_turn(player, die):
    mistake(player, die)
    press(player, "turns.later")
