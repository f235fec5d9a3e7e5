"""`omba review FOLDER --csv FILE` against a loop over `review_record`. Run: python -m benchmarks.bulk_review

Both are whole processes that read the same files, so both pay for starting Python and loading the engine. They take
turns, after one review that fills the engine's cache on disk. The figure is the median of the rounds' ratios.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.games import played

LOOP = """
import sys
from pathlib import Path
from omba import Record
from omba.coach import review_record

for file in sorted(Path(sys.argv[1]).glob("*.omba")):
    review_record(Record.parse(file.read_bytes()))
"""


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.games):
            Path(folder, f"{seed}.omba").write_text(str(played("casual", "beginner", seed=seed)), encoding="utf-8")
        seconds("-m", "omba", "review", f"{folder}/0.omba")
        ratios = []
        for _ in range(options.rounds):
            loop = seconds("-c", LOOP, folder)
            command = seconds("-m", "omba", "review", folder, "--csv", f"{folder}/turns.csv")
            ratios.append(command / loop)
            print(f"The loop {loop:.1f} s, the command {command:.1f} s: {ratios[-1]:.2f} times", flush=True)
        print(f"{options.games} duels take {median(ratios):.2f} times as long as the loop.")
