"""What the master gives away where nothing is solved, and how long it thinks. Run: python -m benchmarks.master

The six-cube cases are exact. The others come from softmax play over all states, and are a close reference rather than
a solution. The cases are never trained on, and the search's settings were chosen against a far deeper search of other
positions.
"""

import json
import os
import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles, stdev

from omba import Position, engine
from omba.engine.analysis import warm_up
from omba.folders import kernel_folder

CASES = Path(__file__).parents[1] / "tests/data"


def measure(name: str) -> None:
    master = engine.bot("master", seed=1)
    given_away, misjudged, seconds = [], [], []
    for case in json.loads((CASES / f"chances-{name}.json").read_text()):
        position, roll, truth = Position.parse(case["position"]), case["roll"], case["moves"]
        began = time.perf_counter()
        move = master.choose(position, roll)
        seconds.append(time.perf_counter() - began)
        best = max(truth.values())
        given_away.append(100 * (best - truth[str(move)]))
        analysis = engine.analyse(position, roll)
        for rated in analysis.moves[1:]:
            loss = analysis.chances[position.turn] - rated.chances[position.turn]
            misjudged.append(100 * abs(loss - (best - truth[str(rated.move)])))
    margin = 1.96 * stdev(given_away) / len(given_away) ** 0.5
    print(f"{name}: {len(given_away)} decisions")
    print(f"  gives away {fmean(given_away):.3f} ± {margin:.3f} percentage points each")
    print(f"  misjudges a move's loss by {fmean(misjudged):.2f} points, 95th percentile {percentile_95(misjudged):.2f}")
    print(f"  and by {quantiles(misjudged, n=100)[-1]:.2f} at the 99th")
    print(f"  thinks {fmean(seconds):.3f} s, 95th percentile {percentile_95(seconds):.3f} s", flush=True)


def percentile_95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as no_tables:
        os.environ["NUMBA_CACHE_DIR"] = str(kernel_folder())
        os.environ["OMBA_CACHE_DIR"] = os.environ["OMBA_DATA_DIR"] = no_tables
        warm_up()
        measure("three")
        measure("four-two")
        measure("two-six")
