"""Playing with nothing to go by but the page, as in a browser with no server to ask."""

READY = "Ready to play offline"

NEXT_STEP = """() => {
    const main = document.querySelector(".panel .main");
    if (["Rematch", "Next game"].includes(main?.textContent)) return "over";
    const before = document.querySelector("main")?.innerHTML;
    if (!/Choose|Move to/.test(main?.textContent)) {
        if (main?.ariaDisabled !== "false") return document.querySelector(".prompt")?.click();
        main.click();
        return { before };
    }
    const spot = ['[aria-label*="Move here"]', '[aria-label*="Can move"]']
        .map((it) => document.querySelector(it))
        .find(Boolean);
    if (!spot || document.querySelector(".tap-guard")) return;
    spot.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = spot.getBoundingClientRect();
    return { before, point: [x + width / 2, y + height / 2].map(Math.round) };
}"""
"""How the page looks and where on the board to click, or "over". It presses the main button itself, since by the time
a mouse got there the bots might have finished, and that button be Rematch. A tap on the prompt ends a turn's
animation."""

CHANGED = '(before) => document.querySelector("main").innerHTML !== before'


def play_out(tab):
    """Click through a game. `tab` has a driver's `wait_for` and `click`."""
    while (step := tab.wait_for(NEXT_STEP)) != "over":
        if "point" in step:
            tab.click(*step["point"])
        tab.wait_for(CHANGED, step["before"])
