"""Frames during play on a slow phone, in Chromium. After `make page`: python -m benchmarks.frames [slowdown]

It plays a bot for 40 seconds at the normal speed, with sound, at 360 by 640 and two pixels to the point. A frame is
the gap between calls of `requestAnimationFrame` while something moves. It is on time if it is under one and a half of
a blank page's. Work is the thread's CPU time over all frames, including the script's own player.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.player import PHONE, Player
from tests.support.dice import LoadedDie, seeded_choice
from tests.support.playing import BOT, HERE
from tests.support.serving import serve

SECONDS = 40

BLANK = """async () => {
    const times = [];
    while (times.length < 120) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
}"""

# The player is in the page, since a driver's own scripts would be slowed and counted too.
PLAY = """async (seconds) => {
    const find = (selector) => document.querySelector(selector);
    const next = ['[aria-label*="Move here"]', '.over-boat[aria-label*="Can move"]', '[aria-label*="Can move"]',
        '.panel .main[aria-disabled="false"]', "main button.main"];
    const playing = setInterval(() => next.map(find).find(Boolean)?.click(), 700);
    const gaps = [];
    let frames = 0, moves = 0, travelling = false;
    let before = await new Promise(requestAnimationFrame);
    for (const end = before + 1000 * seconds; before < end; frames++) {
        const moving = document.getAnimations().some((it) => it.playState === "running" && it.effect.getKeyframes()[0]);
        const now = await new Promise(requestAnimationFrame);
        if (moving) gaps.push(now - before);
        before = now;
        moves += !travelling && Boolean(find(".traveller"));
        travelling = Boolean(find(".traveller"));
    }
    clearInterval(playing);
    return { gaps, frames, moves };
}"""


def main(slowdown):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("omba.server.bot_pool._choose", seeded_choice),  # Every run plays the same games.
        serve(Path(folder), die=LoadedDie()) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport=PHONE, device_scale_factor=2, has_touch=True, is_mobile=True, locale="en-GB")
        frame = median(page.evaluate(BLANK))
        tools = page.context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        blank = page.evaluate(BLANK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.goto(server.url)
        Player(page, server.url, touch=True).sit(HERE, BOT)
        # Sound begins only with a real key or tap.
        page.keyboard.press("a")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        played = page.evaluate(PLAY, SECONDS)
        spent = {it["name"]: it["value"] for it in tools.send("Performance.getMetrics")["metrics"]}

    gaps = played["gaps"]
    assert played["moves"] >= 5, "The game got stuck."
    print(f"With the CPU slowed {slowdown:g} times")
    for name, each in (("A blank page", blank), (f"{played['moves']} moves", gaps)):
        on_time = sum(gap < 1.5 * frame for gap in each) / len(each)
        print(
            f"{name}: {1000 * len(each) / sum(each):.1f} frames a second of the display's {1000 / frame:.0f}, "
            f"{on_time:.1%} of {len(each)} on time, 99th percentile {quantiles(each, n=100)[-1]:.0f} ms"
        )
    print(f"The page's thread worked {1000 * spent['TaskDuration'] / played['frames']:.1f} ms for each frame")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 4)
