"""Takes the manual's pictures and the README's animation from site/. `make pictures` builds that, and runs this."""

import io
import json
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.player import Player
from tests.support.dice import LoadedDie
from tests.support.serving import serve

ROOT = Path(__file__).resolve().parents[1]
PHONE = {"viewport": {"width": 360, "height": 720}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
WIDE = {"viewport": {"width": 1100, "height": 700}}
SEATS = [{"kind": "here", "name": "Ana"}, {"kind": "here", "name": "Ben"}, {"kind": "bot", "level": "master"}]
MIDDLE_DUEL = ".,NS,./.,.,N/.,S,. SN S 3"
STARS = {"pip": [True, True, True], "gilda": [True, True, False], "otto": [True, False, False]}
MIDDLE_GAME = ".,NW,./W,WS,N/.,S,. SWN S 3"
TURNS = "2:@c1 1:@b3 4:@a3 1:b3-b2 1:a3-a2 5:b2-b1 1:a2-a1 5:b1-b2 3:a1-b2 2:@a3 3:@a2 1:a3-b3 3:a2-b3 2:out"
RECORD = f'[South "Ana"]\n[North "Ben"]\n\n{TURNS}\n'
FRAME_MS = 100
ADVANCE = """(ms) => document.getAnimations().forEach((it) => {
    it.pause();
    it.currentTime += ms;
    if (it.currentTime >= it.effect.getComputedTiming().endTime) it.finish();
})"""


def open_site(browser: Browser, url: str, device: dict) -> Player:
    page = browser.new_page(locale="en-GB", reduced_motion="reduce", **device)
    page.clock.install()
    page.goto(url)
    expect(page.get_by_text("Ready to play offline")).to_be_visible(timeout=60_000)
    return Player(page, url, touch="has_touch" in device)


def give_stars(player: Player) -> None:
    """To a player who has the simple view, and has put off saving."""
    stored = {
        "players": [{"id": "first", "name": "Ana", "picture": "boat", "simple": True}],
        "players.reminded": time.time() * 1000,
        "stars": STARS,
    }
    for name, value in stored.items():
        player.page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)", [f"omba.v1.{name}", json.dumps(value)]
        )
    player.page.reload()


def take(player: Player, name: str) -> None:
    player.page.screenshot(path=ROOT / f"docs/pictures/{name}.png", animations="disabled")


def show_a_move(player: Player, die: LoadedDie) -> None:
    """At a table on the server, where the die can be loaded."""
    die.load(4)
    player.sit(*SEATS, start=MIDDLE_GAME, match=3).roll()
    player.choose("b1")
    player.spot("b3").hover()


def show_a_review(player: Player) -> None:
    player.visit("/open")
    player.page.get_by_label("Or paste it here").fill(RECORD)
    player.press("Review")
    expect(player.page.locator(".figures").first).to_be_visible(timeout=30_000)
    player.press("Show me")


def film(player: Player, frames: int) -> list[Image.Image]:
    """Moves the page's clocks by hand, so that the frames are even however busy the machine is."""
    shots = []
    for _ in range(frames):
        player.page.clock.run_for(FRAME_MS)
        player.page.evaluate(ADVANCE, FRAME_MS)
        shots.append(Image.open(io.BytesIO(player.page.screenshot(scale="css"))).convert("RGB"))
    return shots


def film_a_turn(player: Player, die: LoadedDie) -> None:
    die.load(3)
    player.page.emulate_media(reduced_motion="no-preference")
    player.sit(*SEATS[:2], start=MIDDLE_DUEL, match=3)
    expect(player.control("Roll")).to_be_enabled()
    player.page.clock.pause_at(time.time() + 5)
    frames = film(player, 1) * 8
    for target, count in ("Roll", 10), (player.spot("b1"), 3), (player.spot("c2"), 3), (player.spot("c2"), 16):
        player.press(target)
        frames += film(player, count)
        frames += frames[-1:] * 8
    first, *rest = frames
    first.save(ROOT / "docs/pictures/turn.webp", append_images=rest, duration=FRAME_MS, quality=85)


def main() -> None:
    die = LoadedDie()
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder), die=die, site=ROOT / "site", warm_up=False) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        phone = open_site(browser, server.url, PHONE)
        take(phone, "first-screen")
        give_stars(phone)
        phone.press("All rivals")
        take(phone, "harbour")
        desk = open_site(browser, server.url, WIDE)
        show_a_move(desk, die)
        take(desk, "game")
        show_a_review(phone)
        take(phone, "review")
        film_a_turn(phone, die)


if __name__ == "__main__":
    main()
