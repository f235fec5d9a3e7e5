"""The benchmarks take too long to be tests, but must still run."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and uvloop")


def python(*arguments):
    result = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
def test_every_benchmark_imports():
    python("-c", "import " + ", ".join(f"benchmarks.{file.stem}" for file in ROOT.glob("benchmarks/*.py")))


@pytest.mark.slow
def test_a_short_run_of_the_fault_script_loses_nothing():
    report = python("-m", "benchmarks.faults", "sqlite", "--kills", "2", "--tables", "5")
    assert "2 kills" in report
    assert "Nothing was lost or played twice" in report
    assert " events, " in report
