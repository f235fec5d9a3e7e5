"""The built site's analyses beside this process's."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

from omba import Position
from omba.app.coach import views
from omba.app.encoding import to_json

DATA = Path(__file__).parents[1] / "data"
EXACT = ("two", "two-reroll", "endgames")

_ANALYSE = """async (position) => {
    const began = performance.now();
    const analysis = await host.ask("analysis", { position });
    return [JSON.stringify(analysis), (performance.now() - began) / 1000];
}"""


@dataclass
class Comparison:
    exact: bool
    difference: float
    """The greatest, among the chances before the roll, after each face and after each move."""
    browser_seconds: float
    native_seconds: float


def positions(*names):
    cases = (case for name in names for case in json.loads((DATA / f"chances-{name}.json").read_bytes()))
    return list(dict.fromkeys(case["position"] for case in cases))


def compare(page, position):
    text, browser_seconds = page.evaluate(_ANALYSE, position)
    began = time.perf_counter()
    analysis = views.analysis(Position.parse(position))
    native_seconds = time.perf_counter() - began
    browser, native = dict(_chances(json.loads(text))), dict(_chances(json.loads(to_json(analysis))))
    assert browser.keys() == native.keys()
    difference = max(abs(browser[key] - native[key]) for key in native)
    return Comparison(analysis["exact"], difference, browser_seconds, native_seconds)


def _chances(analysis):
    yield "exact", analysis["exact"]
    yield from analysis["chances"].items()
    for rolled in analysis["rolls"]:
        yield from (((rolled["roll"], seat), chance) for seat, chance in rolled["chances"].items())
        yield from (((rolled["roll"], rated["move"]), rated["chance"]) for rated in rolled["moves"])
