"""Someone at the page."""

import contextlib
import functools
import json
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.playing import HERE

PHONE = {"width": 360, "height": 640}
WIDE = {"width": 1280, "height": 800}
_GUARD = "document.querySelector('.tap-guard')?.getAnimations()[0]"
MOMENT_PASSES = f"{_GUARD}?.finish()"
MOMENT_LASTS = f"addEventListener('click', () => {_GUARD}?.pause(), {{ once: true }})"
"""These two work the clock of the moment in which a second tap is ignored, so that no test waits for it or races it."""
SOURCES = Path(__file__).parents[2] / "web/src"
AXE = SOURCES.parent / "node_modules/axe-core/axe.min.js"
AXE_RUNS = {
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
    "light": {"rules": {"target-size": {"enabled": True}}},
}
"""A theme changes only colours, so the other rules run once."""
WAYS = {
    **dict.fromkeys(["Play the computer", "Change"], "All rivals"),
    **dict.fromkeys(["On this device", "Invite friends", "Join with a code"], "Play together"),
    **dict.fromkeys(["Learn in 2 minutes", "Puzzles", "Analysis board", "Open a record"], "Learn"),
}
"""What to press on the first screen to find each of these."""


def slow(*values):
    """A further variant of a test that `make test` already runs."""
    return pytest.param(*values, marks=pytest.mark.slow)


@functools.cache
def catalogue(language):
    files = (SOURCES / "ui/language").rglob(f"{language}.json")
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


@contextlib.contextmanager
def paused(clock):
    """Stops an installed clock. The date is fixed first, so that pausing at it fires no timer."""
    now = time.time()
    clock.set_fixed_time(now)
    clock.pause_at(now)
    yield
    clock.set_system_time(time.time())
    clock.resume()


def new_browser(chromium, *, phone=False, settings=None, script=None, clock=False, **options):
    device = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": WIDE}
    context = chromium.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **device, **options})
    context.set_default_timeout(20_000)
    chosen = json.dumps(json.dumps({"speed": "fast", **(settings or {})}))
    context.add_init_script(f"try {{ localStorage['omba.v1.settings'] ??= {chosen} }} catch {{}}")
    if clock:
        context.clock.install()
    if script:
        context.add_init_script(script)
    return context


class Player:
    def __init__(self, page, url, *, touch):
        self.page, self.url, self.touch = page, url.split("#")[0].rstrip("/"), touch
        self.errors = []
        self.words = catalogue("en")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        self.prompt = page.locator(".prompt")
        self.headline = page.locator(".prompt, .ending h1")
        """The prompt beside the board, or the heading of the ending that takes the board's place."""
        self.main = page.locator(".panel .main")
        self.log = page.get_by_role("log")

    def _note(self, message):
        # The browser itself reports each refused or cut request, and tests bring those about on purpose.
        about_network = re.match("Failed to load resource|WebSocket (connection|is closed)", message.text)
        if message.type in {"error", "warning"} and not about_network:
            self.errors.append(message.text)

    def press(self, target):
        """Tap or click a locator, or the button or link of that name, on purpose: not as half of a double tap."""
        target = self.control(target) if isinstance(target, str) else target
        self.page.evaluate(MOMENT_PASSES)
        target.tap() if self.touch else target.click()

    def enter(self):
        """Press Enter on purpose: not as the second of two quick presses."""
        self.page.evaluate(MOMENT_PASSES)
        self.page.keyboard.press("Enter")

    def press_twice(self, target, meanwhile=None):
        """A double tap, whose second half comes once the page's text has changed, or else after `meanwhile`."""
        target = self.control(target) if isinstance(target, str) else target
        self.page.evaluate(MOMENT_PASSES)
        expect(self.page.locator(".tap-guard")).to_have_count(0)
        expect(target).to_be_enabled()
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tap = self.page.touchscreen.tap if self.touch else self.page.mouse.click
        text = self.page.evaluate("document.body.innerText")
        self.page.evaluate(MOMENT_LASTS)
        tap(*place)
        meanwhile() if meanwhile else self.page.wait_for_function("(old) => document.body.innerText !== old", arg=text)
        tap(*place)
        self.page.evaluate(MOMENT_PASSES)

    def go(self, way, *, twice=False):
        """From the first screen, through the place that holds it, to one of the `WAYS`."""
        press = self.press_twice if twice else self.press
        press(WAYS[way])
        press(way)

    def start_one_game(self):
        """From the set-up, which at first offers a match."""
        self.press(self.page.get_by_label("One game"))
        self.press("Start the game")

    def control(self, name):
        # At a table the die is the button that rolls.
        named = {"name": re.compile("^Roll( the die)?$") if name == "Roll" else name, "exact": True}
        return self.page.get_by_role("button", **named).or_(self.page.get_by_role("link", **named)).first

    def spot(self, name):
        return self.page.locator(f"button[data-spot={name}]")

    def middle(self, name):
        box = self.spot(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def visit(self, route):
        self.page.goto(f"{self.url}/#{route}")

    def in_simple_view(self):
        """As a new player is. The stored settings make a test's player an old one."""
        self.press("Menu")
        self.page.get_by_label("Simple view").check()
        self.page.keyboard.press("Escape")

    def sit(self, *seats, **options):
        """Go straight to a new table, as its host."""
        body = {"seats": seats or [HERE, HERE], **options}
        self.page.evaluate(
            """async (body) => {
                const headers = { "Content-Type": "application/json" };
                const request = { method: "POST", headers, body: JSON.stringify(body) };
                const { token, table } = await (await fetch("api/tables", request)).json();
                location.hash = `/table/${table.id}/${token}`;
            }""",
            body,
        )
        self.page.wait_for_url(re.compile(r"#/table/\w+$"))
        self.page.locator(".seats, .roster").wait_for()
        return self

    @property
    def table_id(self):
        return self.page.evaluate("location.hash").split("/")[2]

    def table(self):
        """The table as the server has it."""
        return self.page.evaluate("async (id) => (await fetch(`api/tables/${id}`)).json()", self.table_id)

    def turns(self):
        return [turn["text"] for turn in self.table()["turns"]]

    def roll(self):
        self.press("Roll")
        expect(self.main).to_contain_text("Choose")

    def choose(self, origin):
        spot = self.spot(origin or "reserve")
        if spot.get_attribute("aria-pressed") != "true" and "Chosen" not in (spot.get_attribute("aria-label") or ""):
            self.press(spot)

    def move(self, origin, end):
        self.choose(origin)
        self.press(self.spot(end))
        if self.touch:
            self.press(self.spot(end))
        expect(self.main).not_to_contain_text(re.compile("Choose|Move to"))

    def next_step(self, *, impatient=False):
        """Wait until the page wants something, and say what. An impatient player taps to end each turn's animation."""
        return self.page.wait_for_function(
            """(impatient) => {
                const main = document.querySelector(".panel .main");
                const text = main?.textContent ?? "";
                if (/Choose|Move to/.test(text)) return "move";
                if (main?.ariaDisabled === "false") return text;
                if (impatient) document.querySelector(".prompt")?.click();
            }""",
            arg=impatient,
        ).json_value()

    def take_step(self, step):
        if step == "move":
            move = self.table()["moves"][-1]
            self.move(move["origin"], move["end"])
        else:
            with self.moving_on():
                self.press(self.main)

    @contextlib.contextmanager
    def moving_on(self):
        """Wait afterwards until the panel says something else."""
        panel = self.page.locator(".panel :is(h2, .main)")
        before = panel.all_text_contents()
        yield
        expect(panel).not_to_have_text(before)

    def play_out(self, take_step=None):
        """Play until the game is over or the player is out, and watch the rest."""
        assert not self.table()["match"], "a match has no Rematch to stop at"
        while (step := self.next_step(impatient=True)) != "Rematch":
            (take_step or self.take_step)(step)
            if step == "Watch the rest":
                break
        expect(self.main).to_have_text("Rematch", timeout=60_000)

    def drag_finger(self, start, end):
        way = [{axis: start[axis] + (end[axis] - start[axis]) * step / 4 for axis in "xy"} for step in range(5)]
        self.touch_quickly([("touchStart", way[:1]), *(("touchMove", [point]) for point in way[1:]), ("touchEnd", [])])

    def touch_quickly(self, events):
        """A hundredth of a second apart by the events' own clock, however busy the machine is."""
        touch, began = self.page.context.new_cdp_session(self.page), time.time()
        for index, (kind, points) in enumerate(events):
            event = {"type": kind, "touchPoints": points, "timestamp": began + index / 100}
            touch.send("Input.dispatchTouchEvent", event)

    def scrolls(self):
        """Whether the page is wider, and whether it is taller, than the window."""
        size = self.page.viewport_size
        width, height = self.page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        return width > size["width"], height > size["height"]

    def assert_accessible(self):
        """axe-core finds nothing in either theme, and nothing sticks out sideways."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        # A phone's bar of places floats over whatever is scrolling by. At the page's end it must cover nothing.
        top = self.page.evaluate("scrollY")
        self.page.evaluate("document.querySelector('.place-bar')?.checkVisibility() && scrollTo(0, 1e6)")
        for theme, options in AXE_RUNS.items():
            self.page.emulate_media(color_scheme=theme)
            findings = self.page.evaluate(
                """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
                    .map(({ id, nodes }) => [id, nodes.map((node) => [node.html, node.failureSummary])])""",
                options,
            )
            assert findings == [], (theme, findings)
        self.page.evaluate("(top) => scrollTo(0, top)", top)
        assert not self.scrolls()[0]
